# A fuzzer is a NAME.c that defines the two functions of fuzz.h. Every build makes it the test fuzz_NAME, which runs its
# seeds and can write them out.
option(SEGUE_FUZZ "Also link the fuzzers with libFuzzer, as scripts/fuzz.sh does" OFF)

add_library(segue_fuzz_support STATIC play.c)
segue_compile(segue_fuzz_support)
target_link_libraries(segue_fuzz_support PUBLIC segue_test_disc)

# segue_add_fuzzer(NAME [library...])
function(segue_add_fuzzer name)
    segue_add_test(fuzz_${name} SOURCES ${name}.c seeds.c LIBRARIES segue_fuzz_support ${ARGN})
    if(SEGUE_FUZZ)
        add_executable(fuzz_${name} ${name}.c)
        segue_compile(fuzz_${name})
        target_link_libraries(fuzz_${name} PRIVATE segue_fuzz_support ${ARGN})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()

segue_add_fuzzer(wav)
segue_add_fuzzer(cue_sheet)
segue_add_fuzzer(iso)
segue_add_fuzzer(documents segue_jansson)
segue_add_fuzzer(saves segue_jansson)
if(TARGET segue_test_encoders)
    segue_add_fuzzer(codecs segue_test_encoders segue_vorbisenc)
endif()
