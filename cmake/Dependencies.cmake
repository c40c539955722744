# The runtime's dependencies, as the targets segue_flac, segue_vorbis, segue_opus and segue_jansson.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

function(segue_system_dependency name module)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
    add_library(${name} ALIAS PkgConfig::${name})
endfunction()

segue_system_dependency(segue_jansson jansson)
segue_system_dependency(segue_flac flac)
segue_system_dependency(segue_vorbis vorbisfile)
segue_system_dependency(segue_opus opusfile)
