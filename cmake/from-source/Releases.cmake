# The upstream releases that SEGUE_BUILD_DEPENDENCIES builds.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# SOURCE_SUBDIR names no folder, which keeps FetchContent from running the release's own build.
function(segue_pin name url sha256)
    FetchContent_Declare(segue_${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
endfunction()

segue_pin(ogg https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
          c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705)
segue_pin(vorbis https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
          0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab)
segue_pin(flac https://downloads.xiph.org/releases/flac/flac-1.4.2.tar.xz
          e322d58a1f48d23d9dd38f432672865f6f79e73a6f9cc5a5f57fcaa83eb5a8e4)
segue_pin(opus https://downloads.xiph.org/releases/opus/opus-1.3.1.tar.gz
          65b58e1e25b2a114157014736a3d9dfeaad8d41be1c8179866f144a2fb44ff9d)
segue_pin(opusfile https://downloads.xiph.org/releases/opus/opusfile-0.12.tar.gz
          118d8601c12dd6a44f52423e68ca9083cc9f2bfe72da7a8c1acb22a80ae3550b)
segue_pin(jansson https://github.com/akheron/jansson/archive/v2.14.tar.gz
          c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b)
segue_pin(cmocka https://cmocka.org/files/1.1/cmocka-1.1.5.tar.xz
          f0ccd8242d55e2fd74b16ba518359151f6f8383ff8aef4976e48393f77bba8b6)
# cubeb makes no releases. This is the commit in Debian 13.
FetchContent_Declare(segue_cubeb GIT_REPOSITORY https://github.com/mozilla/cubeb.git GIT_SUBMODULES ""
                     GIT_TAG 975a727e5e308a04cfb9ecdf7ddaf1150ea3f733 SOURCE_SUBDIR none)

# segue_find_release(NAME) sets `release` to the folder of that dependency's sources, downloading them if need be.
function(segue_find_release name)
    if(NOT SEGUE_DEPENDENCY_SOURCES)
        FetchContent_MakeAvailable(segue_${name})
        set(release ${segue_${name}_SOURCE_DIR} PARENT_SCOPE)
    elseif(IS_DIRECTORY ${SEGUE_DEPENDENCY_SOURCES}/${name})
        set(release ${SEGUE_DEPENDENCY_SOURCES}/${name} PARENT_SCOPE)
    else()
        message(FATAL_ERROR "${SEGUE_DEPENDENCY_SOURCES} (SEGUE_DEPENDENCY_SOURCES) has no folder \"${name}\".")
    endif()
endfunction()
