segue_sources(clip.c converter.c dsp.c excerpt.c limiter.c loudness.c oversampler.c playhead.c playhead_mixing.c polyphase.c
              resampler.c sinc.c slice.c spectrum.c kernels/scalar.c)
segue_sources(binaural.c butterworth.c)
segue_sources(effects/compressor.c effects/delay.c effects/distortion.c effects/effect.c effects/filter.c
              effects/reverb.c effects/room.c)

# Only a kernel's own file is compiled for its instruction set, so the rest runs on any processor.
function(segue_kernels file)
    segue_sources(kernels/${file})
    set_source_files_properties(kernels/${file} TARGET_DIRECTORY segue PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

if(EMSCRIPTEN)
    segue_kernels(wasm.c -msimd128)
elseif(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    segue_kernels(no_vectors.c)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    segue_kernels(x86.c)
    segue_kernels(ssse3.c -mssse3)
    # GCC does not align the stack for wide vectors on Windows.
    set(unaligned $<$<AND:$<PLATFORM_ID:Windows>,$<C_COMPILER_ID:GNU>>:-Wa,-muse-unaligned-vector-move>)
    segue_kernels(avx2.c -mavx2 ${unaligned})
    segue_kernels(avx512.c -mavx512bw -mavx512vl -mavx512vnni ${unaligned})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    segue_kernels(neon.c)
else()
    segue_kernels(no_vectors.c)
endif()
