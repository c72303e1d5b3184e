# SPDX-License-Identifier: GPL-2.0-or-later
# doc/install.md describes the targets and the variables.

VERSION := 1.2.0
SONAME := liblml_slurm.so.1
LEAST_JANSSON := 2.13
LEAST_PYTHON := 3.9

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
BUILD ?= build
PROGRAM ?= lml_slurm
WITH_IB ?= 1
SLURM_PREFIX ?=
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
CFLAGS ?= -O2 -g
FUZZ_SECONDS ?= 300

# --- Libraries. They are looked up when first used, which is after `setup` in `make setup all`.

LIB_PACKAGES := libxml-2.0 yaml-0.1 zlib jansson
PACKAGES := $(LIB_PACKAGES) libxslt smartcols
once = $(eval $1 := $$(shell $(PKG_CONFIG) $2 2>/dev/null))$($1)
PACKAGE_CFLAGS = $(call once,PACKAGE_CFLAGS,--cflags $(PACKAGES))
PACKAGE_LIBS = $(call once,PACKAGE_LIBS,--libs $(PACKAGES))
SLURM_LIBDIRS := $(if $(SLURM_PREFIX),$(wildcard $(SLURM_PREFIX)/lib64 $(SLURM_PREFIX)/lib))
SLURM_LIBS := $(foreach d,$(SLURM_LIBDIRS),-L$d -Wl,-rpath,$d) -lslurm
IB_LIBS := $(if $(filter 1,$(WITH_IB)),-libnetdisc -libmad)
SLURM_HOME := $(or $(SLURM_PREFIX),/usr)

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wwrite-strings -Wcast-qual
ifeq ($(SANITIZE),1)
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
DEFINES := -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -DSONAME='"$(SONAME)"' -DWITH_IB=$(WITH_IB) \
	-DSLURM_BINDIR='"$(SLURM_HOME)/bin"' -DSLURM_SYSCONFDIR='"$(SLURM_HOME)/etc"'
ALL_CPPFLAGS = -Isrc -Iinclude -Itests/unit $(DEFINES) $(if $(SLURM_PREFIX),-isystem $(SLURM_PREFIX)/include) \
	$(patsubst -I%,-isystem %,$(PACKAGE_CFLAGS)) $(CPPFLAGS)
ALL_CFLAGS := -std=c11 -fPIC -fvisibility=hidden -ffunction-sections $(WARNINGS) $(SANITIZERS) $(CFLAGS)
LINK = $(CC) $(ALL_CFLAGS) -Wl,--as-needed,--gc-sections $(LDFLAGS)
ALL_LIBS = $(PACKAGE_LIBS) $(SLURM_LIBS) $(IB_LIBS) -ldl $(LDLIBS)
ALL_FLAGS = $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(LDFLAGS) $(ALL_LIBS)

comma := ,
sources = $(sort $(shell find $1 -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$1))
LIB_OBJECTS := $(call objects,src/util src/model src/read src/analyse src/api)
CORE_OBJECTS := $(LIB_OBJECTS) $(call objects,src/write src/ptp) $(BUILD)/assets.o $(BUILD)/program_path.o
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
ASSETS := $(sort $(wildcard xsl/*.xsl xsl/css/*.* xsl/js/*.* xsl/js/*/*.*))
EMBEDDED := $(filter-out %.d.ts %/jsconfig.json,$(ASSETS))
ASSET_FOLDERS := $(sort $(dir $(wildcard xsl/js/*/*))) xsl/js xsl/css xsl

# The libraries run the program. So they are linked twice: for use in this tree, and for installing.
STAGE := $(BUILD)/install
libraries = $1/$(SONAME) $1/liblml_slurm.a

.PHONY: all setup demo check check-quick check-unit check-cli check-page check-live check-slurm \
	sanitize lint tidy fuzz fuzzers bench install uninstall dist deb clean python-version FORCE
.DELETE_ON_ERROR:

all: $(PROGRAM) $(call libraries,$(BUILD)) $(call libraries,$(STAGE))

# --- Building

setup:
	@SLURM_PREFIX='$(SLURM_PREFIX)' WITH_IB=$(WITH_IB) CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' \
		samples/packaging/setup build \
		$(if $(filter check% sanitize fuzz bench lint,$(MAKECMDGOALS)),check) $(filter lint,$(MAKECMDGOALS))

has_header = echo '\#include <$1>' | $(CC) $(ALL_CPPFLAGS) -E - >/dev/null 2>&1

# Names what is missing, and changes only when the flags do, so that all is rebuilt just then.
$(BUILD)/flags: FORCE | $(filter setup,$(MAKECMDGOALS))
	@missing=; \
	for tool in $(firstword $(CC)) $(PKG_CONFIG); do command -v $$tool >/dev/null || missing="$$missing $$tool"; done; \
	for package in $(PACKAGES); do $(PKG_CONFIG) --exists $$package 2>/dev/null || missing="$$missing $$package"; done; \
	$(call has_header,slurm/slurm.h) || missing="$$missing libslurm (or set SLURM_PREFIX)"; \
	[ $(WITH_IB) = 0 ] || $(call has_header,infiniband/ibnetdisc.h) || \
		missing="$$missing libibnetdisc with libibmad (or set WITH_IB=0)"; \
	[ -z "$$missing" ] || { echo "Missing:$$missing. 'make setup' installs them." >&2; exit 1; }
	@$(PKG_CONFIG) --atleast-version=$(LEAST_JANSSON) jansson || { echo "jansson \
	$$($(PKG_CONFIG) --modversion jansson) is too old: install $(LEAST_JANSSON) or later, and if \
	that is in a folder of its own, set PKG_CONFIG_PATH." >&2; exit 1; }
	@mkdir -p $(@D)
	@echo '$(subst ',,$(filter-out -DWITH_IB=% $(IB_LIBS),$(ALL_FLAGS)))' >$@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

# A change of WITH_IB rebuilds only the sources that name it, so no header may depend on it.
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -lw WITH_IB $(call sources,src tests/unit))): $(BUILD)/with-ib-$(WITH_IB)
$(BUILD)/with-ib-$(WITH_IB): | $(BUILD)/flags
	@rm -f $(BUILD)/with-ib-* && touch $@

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC   $<"
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/assets.c: $(EMBEDDED) $(ASSET_FOLDERS) $(BUILD)/flags Makefile
	@{ echo '#include "write/html/assets.h"'; echo 'const struct asset assets[] = {'; \
	for file in $(EMBEDDED); do \
		echo "{ \"$${file#xsl/}\", (const unsigned char[]){"; \
		od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; \
		echo "0 }, $$(wc -c <$$file) },"; \
	done; echo '{ 0 } };'; } >$@

$(BUILD)/assets.o: $(BUILD)/assets.c src/write/html/assets.h
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

# program_path PROGRAM,LIBDIR: write the source of api/program_path.h, if it has changed.
define program_path
@mkdir -p $(@D)
@printf '%s\n' '#include "api/program_path.h"' \
	"const char program_path[] = \"$$(realpath -ms '$1')\";" \
	"const char program_path_from_library[] = \"$$(realpath -ms --relative-to='$2' '$1')\";" >$@.new
@cmp -s $@.new $@ && rm $@.new || mv $@.new $@
endef

$(BUILD)/program_path.c: FORCE
	$(call program_path,$(PROGRAM),$(BUILD))

$(STAGE)/program_path.c: FORCE
	$(call program_path,$(BINDIR)/lml_slurm,$(LIBDIR))

$(BUILD)/program_path.o $(STAGE)/program_path.o: %.o: %.c src/api/program_path.h $(BUILD)/flags
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

$(PROGRAM): $(call objects,src/cli) $(CORE_OBJECTS)
	@echo "  LD   $@"
	@$(LINK) -o $@ $^ $(ALL_LIBS)

%/$(SONAME): $(LIB_OBJECTS) %/program_path.o
	@echo "  LD   $@"
	@$(LINK) -shared -Wl,-soname,$(SONAME) -o $@ $^ $(ALL_LIBS)

# As one object, so that every name but the API's can be made local.
%/liblml_slurm.a: $(LIB_OBJECTS) %/program_path.o
	@echo "  AR   $@"
	@$(CC) -r -nostdlib -o $(@D)/lml_slurm.o $^
	@$(OBJCOPY) --localize-hidden $(@D)/lml_slurm.o
	@rm -f $@ && $(AR) rcs $@ $(@D)/lml_slurm.o

$(call libraries,$(BUILD)): | $(PROGRAM)

demo: $(PROGRAM)
	$(abspath $(PROGRAM)) -i samples/cluster.txt -o $(BUILD)/state.xml
	$(abspath $(PROGRAM)) html -i $(BUILD)/state.xml -o $(BUILD)/cluster.html
	$(abspath $(PROGRAM)) tree -i $(BUILD)/state.xml
	@echo; echo "The sample cluster as LML: $(BUILD)/state.xml"
	@echo "The same as a web page:    file://$(abspath $(BUILD))/cluster.html"

# --- Testing

TEST_ENV := LML_SLURM=$(abspath $(PROGRAM)) BUILD=$(abspath $(BUILD)) WITH_IB=$(WITH_IB) \
	SANITIZE=$(SANITIZE) SLURM_PREFIX='$(SLURM_PREFIX)' \
	$(if $(SLURM_PREFIX),PATH="$(SLURM_PREFIX)/bin:$(SLURM_PREFIX)/sbin:$$PATH")

$(BUILD)/unit-tests: $(call objects,tests/unit) $(CORE_OBJECTS)
	@echo "  LD   $@"
	@$(LINK) -o $@ $^ $(ALL_LIBS) $$($(PKG_CONFIG) --libs check)

unit_tests := $(BUILD)/unit-tests
cli_tests := $(wildcard tests/cli/*.bats)
page_tests := $(wildcard tests/page/*.bats)
live_tests := $(wildcard tests/live/*.bats)
run_tests = @$(TEST_ENV) tests/support/run-tests $1

slow_files := $(patsubst %,tests/cli/%.bats,corpus driver install limits placement_cost setup site_scheme)
TESTS = $(unit_tests) $(cli_tests) $(if $(SANITIZERS),,$(page_tests)) $(live_tests)

check: python-version all $(unit_tests)
	$(call run_tests,$(TESTS))

check-quick: TEST_ENV += QUICK=1
check-quick: python-version $(PROGRAM) $(unit_tests)
	$(call run_tests,$(unit_tests) $(filter-out $(slow_files),$(cli_tests)))

check-unit: $(unit_tests) $(PROGRAM)
	SLURM_CONF=$(abspath $(BUILD))/no-slurm.conf $(unit_tests)

check-cli check-page check-live: check-%: python-version all
	$(call run_tests,$($*_tests))

python-version: | $(filter setup,$(MAKECMDGOALS))
	@python3 -c 'import sys; sys.exit(sys.version_info < ($(subst .,$(comma),$(LEAST_PYTHON))))' || \
		{ echo "The tests need Python $(LEAST_PYTHON) or later, as the first python3 on PATH." >&2; exit 1; }

check-slurm:
	tests/support/check-slurm $(or $(SUITE),$(error name a Debian suite, as in SUITE=trixie))

sanitize: | $(filter setup,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory SANITIZE=1 CFLAGS='-O1 -g1' BUILD=$(BUILD)/sanitize \
		PROGRAM=$(BUILD)/sanitize/lml_slurm check

fuzz: | $(filter setup,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory SANITIZE=1 CC=clang CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link' \
		BUILD=$(BUILD)/fuzz fuzzers
	tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS)

fuzzers: $(addprefix $(BUILD)/,$(FUZZERS))
$(addprefix $(BUILD)/,$(FUZZERS)): $(BUILD)/%: $(BUILD)/tests/fuzz/%.o \
		$(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*/*.c)) $(CORE_OBJECTS)
	@echo "  LD   $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(ALL_LIBS)
$(BUILD)/script: $(addprefix $(BUILD)/src/cli/,option.o \
	$(addprefix job/,description.o sbatch_options.o submission.o values.o variables.o words.o))

$(BUILD)/floor: $(BUILD)/src/util/hugepages.o
$(BUILD)/floor $(BUILD)/measure: $(BUILD)/%: $(BUILD)/tests/bench/%.o
	@$(LINK) -o $@ $^ $(SLURM_LIBS)

$(BUILD)/placement: samples/placement.c $(BUILD)/$(SONAME)
	@$(LINK) -Iinclude -o $@ $^ -Wl,-rpath,$(abspath $(BUILD))

bench: python-version $(PROGRAM) $(BUILD)/floor $(BUILD)/measure $(BUILD)/placement
	@$(TEST_ENV) PYTHONPATH=tests/support tests/bench/bench.py $(if $(PTP_DA),--perl '$(PTP_DA)') \
		$(if $(RELEASE),--release '$(RELEASE)') $(BENCH)

C_FILES = $(shell find src include samples tests -name '*.[ch]' | sort)
SCRIPTS = $(shell grep -rlE '^\#!.*(sh|bats)$$|^\# shellcheck shell=' --exclude-dir=data --exclude-dir=cases \
	.ci samples tests | sort)
TIDY = $(filter %.c,$(C_FILES))

tidy: $(BUILD)/flags
	@echo $(TIDY) | xargs -r -n 4 -P "$$(nproc)" sh -c 'clang-tidy --quiet "$$@" -- -std=c11 $$0' \
		'$(subst ',,$(ALL_CPPFLAGS))' >$(BUILD)/tidy.log 2>$(BUILD)/tidy.err; status=$$?; \
	grep -v ' generated\.$$' $(BUILD)/tidy.err >&2; \
	cat $(BUILD)/tidy.log; [ $$status = 0 ] && ! grep -q 'error:' $(BUILD)/tidy.log

lint: tidy
	@clang-format --dry-run --Werror $(C_FILES)
	@shellcheck -x -P SCRIPTDIR $(SCRIPTS)
	flake8 --max-line-length 100 samples tests tests/support/run-tests
	mypy --strict --cache-dir $(BUILD)/mypy samples/*.py
	NODE_PATH=/usr/share/nodejs eslint -f unix xsl
	tsc --checkJs -p xsl/js/jsconfig.json

# --- Shipping

SHARE := $(DATADIR)/lml_slurm
SAMPLES := $(wildcard samples/*.*)
INSTALLED := $(BINDIR)/lml_slurm $(INCLUDEDIR)/lml_slurm.h $(LIBDIR)/$(SONAME) \
	$(LIBDIR)/liblml_slurm.so $(LIBDIR)/liblml_slurm.a $(LIBDIR)/pkgconfig/lml_slurm.pc \
	$(DATADIR)/man/man1/lml_slurm.1 $(DATADIR)/bash-completion/completions/lml_slurm \
	$(addprefix $(SHARE)/,$(ASSETS) $(SAMPLES))

install: all $(call libraries,$(STAGE))
	install -D -m 755 $(PROGRAM) '$(DESTDIR)$(BINDIR)/lml_slurm'
	install -D -m 644 -t '$(DESTDIR)$(INCLUDEDIR)' include/lml_slurm.h
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(call libraries,$(STAGE))
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/liblml_slurm.so'
	@printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: lml_slurm' \
		'Description: Where the nodes of a Slurm job sit in the network' 'Version: $(VERSION)' \
		'Requires.private: $(LIB_PACKAGES)' 'Cflags: -I$${includedir}' \
		'Libs: -L$${libdir} -llml_slurm' 'Libs.private: $(SLURM_LIBS) $(IB_LIBS) -ldl' | \
		install -D -m 644 /dev/stdin '$(DESTDIR)$(LIBDIR)/pkgconfig/lml_slurm.pc'
	install -D -m 644 -t '$(DESTDIR)$(DATADIR)/man/man1' doc/lml_slurm.1
	install -D -m 644 samples/lml_slurm.bash '$(DESTDIR)$(DATADIR)/bash-completion/completions/lml_slurm'
	for file in $(ASSETS); do install -D -m 644 $$file '$(DESTDIR)$(SHARE)'/$$file || exit; done
	install -D -m 644 -t '$(DESTDIR)$(SHARE)/samples' $(SAMPLES)

uninstall:
	rm -f $(foreach file,$(INSTALLED),'$(DESTDIR)$(file)')
	-rmdir $(foreach folder,$(ASSET_FOLDERS) samples,'$(DESTDIR)$(SHARE)/$(folder)') '$(DESTDIR)$(SHARE)'

dist:
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --exclude=__pycache__ --transform='s,^,lml_slurm-$(VERSION)/,S' \
		-czf $(BUILD)/lml_slurm-$(VERSION).tar.gz Makefile README.md LICENSE .clang-format .clang-tidy \
		.eslintrc.json .ci src include xsl samples tests doc

deb: all
	+samples/packaging/deb $(VERSION) $(BUILD)

clean:
	rm -rf $(BUILD) $(PROGRAM)

-include $(patsubst %.o,%.d,$(CORE_OBJECTS) $(call objects,src/cli tests/unit tests/fuzz))
