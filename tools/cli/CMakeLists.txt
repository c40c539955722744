add_executable(segue_cli
    command.c
    main.c
    print.c
    progress.c

    # Changing a content folder
    import.c
    init.c
    remove.c

    # Looking at content
    fmt.c
    list.c
    validate.c

    # Looking at audio and discs

    # Playing

    # Shipping
    pack.c
    verify.c
)
add_executable(Segue::cli ALIAS segue_cli)
segue_compile(segue_cli)
set_target_properties(segue_cli PROPERTIES OUTPUT_NAME segue EXPORT_NAME cli)
target_link_libraries(segue_cli PRIVATE segue_authoring m)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/scenario/CMakeLists.txt)
    add_subdirectory(scenario)
endif()
