# Import, safe saving and packing, for the command and the editor. Its headers are included as "authoring/NAME.h".
pkg_check_modules(segue_gio REQUIRED IMPORTED_TARGET GLOBAL gio-2.0)
pkg_check_modules(segue_portsmf REQUIRED IMPORTED_TARGET GLOBAL portSMF)
pkg_check_modules(segue_mysofa REQUIRED IMPORTED_TARGET GLOBAL libmysofa)

add_library(segue_authoring STATIC
    beats.c
    catalog.c
    change.c
    defaults.c
    disk.c
    document.c
    folder.c
    grid.c
    head_fit.c
    ids.c
    ids_languages.c
    import.c
    import_check.c
    import_cue.c
    import_define.c
    import_dialogue.c
    import_drafts.c
    import_gather.c
    import_name.c
    import_revise.c
    import_written.c
    job.c
    labels.c
    lock.c
    manifest.c
    markers.c
    merge.c
    midi.c
    midi_events.cpp
    names.c
    narrow.c
    new_cue.c
    new_documents.c
    overlay.c
    pack.c
    positions.c
    record.c
    references.c
    rename.c
    restore.c
    settings.c
    stack.c
    stage.c
    switch.c
    tail.c
    timing.c
    tree_merge.c
    verify.c
    work.c
)
segue_compile(segue_authoring)
target_include_directories(segue_authoring PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(segue_authoring PUBLIC segue segue_system segue_jansson PkgConfig::segue_gio
                      PRIVATE PkgConfig::segue_portsmf PkgConfig::segue_mysofa Threads::Threads m)
