# Import, safe saving and packing, for the command and the editor. Its headers are included as "authoring/NAME.h".
pkg_check_modules(segue_gio REQUIRED IMPORTED_TARGET GLOBAL gio-2.0)

add_library(segue_authoring STATIC
    job.c
)
segue_compile(segue_authoring)
target_include_directories(segue_authoring PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(segue_authoring PUBLIC segue segue_jansson PkgConfig::segue_gio PRIVATE m)
