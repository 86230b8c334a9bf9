# `make demo` runs the example suite with a scripted agent. `make test` runs every check. Both
# first install what they lack.
#
# A check is one rule named check-NAME. Its need-NAME prerequisites are what scripts/need.sh installs
# for it.

CHECKS := $(shell sed -n 's/^\(check-[a-z0-9-]*\):.*/\1/p' Makefile)
NEEDS := $(sort $(shell grep '^check-' Makefile | grep -o 'need-[a-z0-9-]*' | cut -d- -f2-))

# The project's own files whose names match $(1).
find = $(sort $(shell find . \( -name node_modules -o -name target -o -name dist -o -name '.?*' \) -prune -o -name '$(1)' -print))
PYTHON_SOURCES = $(foreach file,$(call find,*.py),$(if $(findstring /tests/,$(file)),,$(file)))

.PHONY: demo test setup format generate debug-build bindings package debug-package test-installs test-git-installs cross-check \
	page-script bench bench-trials bench-modules apps reruns check-application miniwob wpt soak fuzz semver $(CHECKS)

demo:
	@scripts/need.sh rust chromium python
	cargo build --release --locked -p tabhand
	@examples/suite/demo.sh "$${CARGO_TARGET_DIR:-target}/release/tabhand" target/demo

# These write what others read, or fill both cores by themselves, so they run first and one at a time.
ALONE := check-rustfmt check-biome check-page-script check-ruff check-actionlint check-structure \
	check-clippy check-tsc check-rust
BUILT := $(addprefix --assume-old=,debug-build debug-package bench-modules $(addprefix need-,$(NEEDS)))

test: setup
	$(MAKE) --jobs=1 $(ALONE)
	$(MAKE) --jobs=2 $(BUILT) $(filter-out $(ALONE),$(CHECKS))
	@echo "All checks passed."

# Everything at once, so that someone who isn't root is given a single command.
setup:
	@scripts/need.sh $(NEEDS)

format: need-rustfmt need-npm need-venv
	cargo fmt --all
	node_modules/.bin/biome check --write
	.venv/bin/ruff format

# Writes all that comes from the tables: the typed methods, contract/ and docs/commands.md.
generate: bindings page-script
	REGENERATE=1 cargo test --locked --test cli generated_files

need-%:
	@scripts/need.sh $*

# With every target, so that it shares its dependencies' features with `cargo test`.
debug-build: need-rust
	cargo build --locked --all-targets

# Writes the packages' typed methods from the command and function tables.
bindings: need-rust
	cargo run --locked -p tabhand-generate-bindings

# Bundles core/driver/page-script/src. It also settles a merge conflict in a bundle.
page-script: need-npm
	node scripts/page-script/build.mjs

# Packs the npm tarball and the wheel into $(2), once cargo has built the profile $(1).
define pack
	TABHAND_PROFILE=$(1) scripts/package/wasm.sh
	TABHAND_PROFILE=$(1) node scripts/package/build.mjs --compiled
	mkdir -p $(2) && rm -f $(2)/tabhand-*
	TABHAND_PROFILE=$(1) npm pack --ignore-scripts --loglevel warn --pack-destination $(2)
	PATH="$$PWD/.venv/bin:$$PATH" TABHAND_PROFILE=$(1) TABHAND_EXECUTABLE=bindings-node/lib/bin/tabhand \
		python -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir $(2) .
endef

package: need-rust need-wasm need-npm need-venv
	cargo build --release --locked -p tabhand -p tabhand-node
	$(call pack,release,dist)
	scripts/package/sdist.sh dist

# The same packages for the checks, from the debug build, with the wheel installed in .venv.
debug-package: need-wasm need-npm need-venv debug-build
	$(call pack,dev,target/debug-dist)
	.venv/bin/python -m pip install --quiet --force-reinstall --no-deps target/debug-dist/*.whl

# These build from nothing, so they are too slow for `make test`. Git's take what is committed.
test-installs: package need-python need-chromium
	node --test tests/node/slow-installs.mjs

test-git-installs: need-rust need-npm need-python need-chromium
	node --test --test-name-pattern='from git' tests/node/slow-installs.mjs

# Clippy on the whole workspace as Windows and macOS would compile it. It links and runs nothing.
cross-check: need-cross
	scripts/cross-check.sh

# Every figure of docs/benchmarks.md. BENCH passes options, such as BENCH="--part start".
bench: need-peers need-docs need-chromium need-ps package
	cargo bench --locked -p tabhand-tests --bench scaling
	node_modules/.bin/tsc -p tests/bench
	node tests/bench/dist/main.js $(BENCH)

# The figures of docs/suites.md.
bench-trials: need-peers need-browsergym need-miniwob need-docs need-chromium package bench-modules
	.venv/bin/python -m pip install --quiet --force-reinstall --no-deps dist/*.whl
	node tests/bench/dist/trials.js

# The score of docs/applications.md. APPS passes options, such as APPS="--app django --verbose".
apps: need-webapps need-pyapps need-peers need-chromium bench-modules
	$(if $(findstring --tabhand,$(APPS)),,scripts/need.sh rust && cargo build --release --locked -p tabhand)
	node tests/apps/main.mjs --tabhand "$${CARGO_TARGET_DIR:-target}/release/tabhand" $(APPS)

# The figures of docs/reruns.md. APPS passes options, such as APPS="--app django --times 1".
reruns: need-rust need-webapps need-pyapps need-runner need-chromium bench-modules
	cargo build --release --locked -p tabhand
	node tests/apps/reruns.mjs --tabhand "$${CARGO_TARGET_DIR:-target}/release/tabhand" $(APPS)

# tests/apps starts its tools with the benchmark's code, whose types check-tsc looks at.
bench-modules: need-npm
	node_modules/.bin/tsc -p tests/bench --noCheck

check-application: need-webapps need-chromium bench-modules debug-build ; node --test tests/apps/application.test.mjs

miniwob: need-miniwob need-npm need-chromium debug-build
	node tests/miniwob/all.mjs

# Names and roles against a copy of the Web Platform Tests, as in `make wpt WPT=../wpt`.
wpt: need-npm need-chromium debug-build
	node tests/wpt/main.mjs "$${CARGO_TARGET_DIR:-target}/debug/tabhand" "$(WPT)"

soak: need-rust need-npm need-ps need-chromium
	cargo build --release --locked -p tabhand
	node tests/soak/soak.mjs "$${CARGO_TARGET_DIR:-target}/release/tabhand"
	node tests/soak/suite.mjs "$${CARGO_TARGET_DIR:-target}/release/tabhand"

# Without a sanitizer it runs on stable Rust; the core has no unsafe code for one to watch.
FUZZ_SECONDS ?= 60
fuzz: need-fuzz
	for target in $(notdir $(wildcard tests/fuzz/inputs/*)); do \
		mkdir -p tests/fuzz/corpus/$$target && \
		cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none $$target tests/fuzz/corpus/$$target \
			tests/fuzz/inputs/$$target -- -max_total_time=$(FUZZ_SECONDS) -timeout=10 || exit; \
	done

# core/Cargo.toml says which lints are left to tests/release/rust, and why.
semver: need-semver
	target/semver/bin/cargo-semver-checks semver-checks --baseline-rev 8451ad3 --release-type minor \
		-p tabhand-core -p tabhand-host

check-rustfmt: need-rustfmt ; cargo fmt --all --check
check-biome: need-npm ; node_modules/.bin/biome ci --error-on-warnings
check-page-script: need-npm ; node scripts/page-script/build.mjs --check
check-ruff: need-venv ; .venv/bin/ruff check && .venv/bin/ruff format --check
check-actionlint: need-actionlint ; PATH="$$PATH:$$PWD/target/actionlint/bin" actionlint .github/workflows/*.yml
check-structure: need-rust ; cargo run --quiet --locked -p tabhand-check-structure
check-clippy: need-rust need-clippy ; cargo clippy --locked --workspace --all-targets -- -D warnings
check-tsc: need-npm need-peers need-wasm debug-package ; $(foreach project,$(call find,tsconfig.json),node_modules/.bin/tsc -p $(project) &&) true
check-mypy: need-venv ; $(if $(PYTHON_SOURCES),.venv/bin/mypy $(PYTHON_SOURCES))
check-rust: need-rust need-python need-docs need-chromium need-tesseract need-xvfb need-openbox ; cargo test --locked
check-mcp: need-npm need-chromium debug-build ; node --test --test-reporter=spec --test-timeout=600000 tests/mcp/*.test.mjs
check-converters: need-sdks need-chromium debug-build ; target/sdks/bin/python tests/mcp/converters.py
check-install: need-npm need-venv need-chromium debug-build ; node --test tests/install/*.test.mjs
check-contract: need-oclif need-ps need-chromium debug-package ; node --test --test-concurrency=1 tests/contract/*.test.mjs
check-node: need-chromium debug-package ; node --test --test-concurrency=1 tests/node/*.test.mjs
check-python: need-oclif need-ps need-chromium debug-package ; .venv/bin/python -m pytest --quiet -p no:playwright tests/python
check-release: need-chromium debug-package ; cargo test --locked --test stored && node --test --test-concurrency=1 tests/release/*.test.mjs
check-browserbase: need-npm need-python need-openssl need-ps need-chromium debug-build ; node --test --test-concurrency=1 tests/browserbase/*.test.mjs
check-widgets: need-widgets need-chromium debug-package ; node --test tests/widgets/*.test.mjs
check-sight: need-widgets need-npm need-chromium debug-build ; node --test tests/sight/*.test.mjs
check-roles: wpt need-npm need-chromium
check-miniwob: need-miniwob need-npm need-chromium debug-build ; node --test tests/miniwob/*.test.mjs
check-apps-score: need-webapps need-chromium bench-modules debug-build ; node --test --test-concurrency=1 tests/apps/score.test.mjs tests/apps/play.test.mjs
check-world: need-venv need-openssl need-chromium bench-modules debug-build ; node --test --test-concurrency=1 tests/world/*.test.mjs
check-reruns: need-runner need-chromium debug-package ; node --test --test-concurrency=1 tests/reruns/*.test.mjs
check-bench: need-peers need-docs need-chromium debug-package bench-modules ; node --test tests/bench/*.test.mjs
