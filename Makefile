# Short names for the CMake build and the scripts; docs/building.md describes each.

BUILD   := build/release
BIN     := $(BUILD)/bin
DEMO    := $(BUILD)/demo
PREFIX  ?= /usr/local
SETUP   := scripts/setup.sh
COMPILE := scripts/build.sh $(BUILD)
PLATFORM = linux-$(subst x86_64,x64,$(subst aarch64,arm64,$(shell uname -m)))

.PHONY: all api demo editor test bench fuzz web test-web install package package-windows clean
.PHONY: test-bindings bench-bindings package-bindings host-bindings
.PHONY: lint lint-setup lint-format lint-shell lint-includes lint-api lint-web lint-tidy
.PHONY: sanitize sanitize-address sanitize-thread test-cross test-aarch64 test-mingw
.NOTPARALLEL:

all:
	-@$(SETUP) build editor
	@$(COMPILE) segue_products

demo:
	@$(SETUP) build
	@$(COMPILE) segue_cli segue_demo_content
	$(BIN)/segue render $(DEMO)/content examples/demo/demo.scenario -o $(DEMO)/demo.wav --plot $(DEMO)/demo.png
	@$(BIN)/segue play $(DEMO)/content examples/demo/demo.scenario </dev/null || \
	    echo "The demo was not played. It is in $(DEMO)/demo.wav, and its picture in $(DEMO)/demo.png."

editor:
	@$(SETUP) build editor
	@$(COMPILE) segue_products segue_demo_content
	$(BIN)/segue-editor $(DEMO)/content

test:
	@$(SETUP) build editor examples test bench
	@$(COMPILE) all
	@scripts/test.sh $(BUILD)

bench:
	@$(SETUP) build bench
	@$(COMPILE) segue_bench
	$(BIN)/segue_bench --game "$$(scripts/game-audio.sh)"

fuzz:
	@$(SETUP) build test fuzz
	scripts/fuzz.sh

api:
	@$(SETUP) api
	node bindings/generate.js

web:
	@$(SETUP) build sources web
	web/build.sh
	node web/server.js build/web/site $(PORT)

test-web:
	@$(SETUP) build sources api web
	web/build.sh segue_pinned_run
	web/check.sh test

# The three packages around this build's library, which needs the system's codecs.
host-bindings:
	@$(SETUP) build test sources api web bindings
	web/build.sh
	@$(COMPILE) segue_native segue_test_support
	bindings/package.sh build/bindings/host $(PLATFORM)=$(BUILD)/lib/libsegue_native.so

test-bindings: host-bindings
	bindings/lint.sh
	web/check.sh test-bindings

bench-bindings: host-bindings
	@$(SETUP) bench
	@$(COMPILE) segue_bench_calls
	node bench/bindings/run.js

# Those to ship, around libraries that hold their codecs.
package-bindings:
	@$(SETUP) build sources web bindings portable cross
	web/build.sh
	scripts/build.sh build/portable -DSEGUE_BUILD_DEPENDENCIES=ON -DSEGUE_TOOLS=OFF -DSEGUE_TESTS=OFF \
	    -DSEGUE_DEPENDENCY_SOURCES="$$(scripts/dependency-sources.sh)" segue_native
	scripts/cross-build.sh mingw segue_native
	bindings/package.sh build/bindings $(PLATFORM)=build/portable/lib/libsegue_native.so \
	    win-x64=build/mingw/bin/segue_native.dll

lint: lint-format lint-shell lint-includes lint-api lint-web lint-tidy

lint-setup:
	@$(SETUP) build editor examples test bench api lint sources cross web

lint-format: lint-setup
	git ls-files '*.c' '*.cpp' '*.h' | xargs clang-format --dry-run --Werror

lint-shell: lint-setup
	git ls-files '*.sh' .ci/run | xargs shellcheck --external-sources

lint-includes: lint-setup
	scripts/check-includes.sh
	scripts/check-names.sh

lint-api: lint-setup
	node bindings/generate.js --check

lint-web: lint-setup
	web/check.sh lint

# clang-tidy takes its flags from the builds.
lint-tidy: lint-setup
	@$(COMPILE) all
	@scripts/cross-build.sh aarch64 segue
	@scripts/cross-build.sh mingw segue
	scripts/tidy.sh

sanitize: sanitize-address sanitize-thread

sanitize-address sanitize-thread: sanitize-%:
	@$(SETUP) build editor examples test
	scripts/sanitize.sh $*

test-cross: test-aarch64 test-mingw

test-aarch64 test-mingw: test-%:
	@$(SETUP) build test sources cross
	scripts/test-cross.sh $*

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

package: all
	cd $(BUILD) && cpack

package-windows:
	@$(SETUP) build editor sources cross windows
	scripts/package-windows.sh

clean:
	rm -rf build
