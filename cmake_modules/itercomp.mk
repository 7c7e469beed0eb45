# itercomp for GNU Make. See docs/guides/make.md.
#
#   include $(shell itercomp --make-include)
#   $(eval $(call itercomp_tune,matmul,src/matmul.c,--arg n=512))
#   app: main.o $(ITERCOMP_OBJECTS)

ifndef _itercomp_included
_itercomp_included := yes

ifneq ($(filter 3.% 4.0 4.1,$(MAKE_VERSION)),)
  $(error itercomp needs GNU Make 4.2 or later; this is $(MAKE_VERSION))
endif

ITERCOMP ?= itercomp
ITERCOMP_BUILD_DIR ?= build
ITERCOMP_CPPFLAGS = -I$(ITERCOMP_BUILD_DIR)/itercomp/include
ITERCOMP_OBJECTS :=
ITERCOMP_HEADERS :=
ifeq ($(origin CPPFLAGS),command line)
  override CPPFLAGS += $(ITERCOMP_CPPFLAGS)
else
  CPPFLAGS += $(ITERCOMP_CPPFLAGS)
endif

_itercomp_private = $(ITERCOMP_BUILD_DIR)/itercomp/.make
ITERCOMP_STAMP = $(_itercomp_private)/tuned
_itercomp_calls :=
_itercomp_now :=
_itercomp_asked :=
_itercomp_goal :=
_itercomp_comma := ,
_itercomp_equals := =
_itercomp_variables := CC CFLAGS CXX CXXFLAGS FC FFLAGS CPPFLAGS TARGET_ARCH SHELL .SHELLFLAGS \
  LDFLAGS LDLIBS LIBS
_itercomp_settings := MODE TIME_LIMIT TOTAL_TIME_LIMIT REQUIRED CACHE_DIR RUNNER LOCK_DIR SCHEDULER

_itercomp_quoted = '$(subst ','\'',$(1))'
_itercomp_same = $(and $(findstring $(1),$(2)),$(findstring $(2),$(1)))
_itercomp_object = $(ITERCOMP_BUILD_DIR)/itercomp/obj/$(subst ../,__/,$(basename $(1))).o
_itercomp_header = $(ITERCOMP_BUILD_DIR)/itercomp/include/itercomp/$(1).h

# Make splits options at their commas, as in --param BLOCK=8,16.
_itercomp_numbers := $(foreach tens,1 2 3 4 5 6 7 8 9,$(addprefix $(tens),0 1 2 3 4 5 6 7 8 9))
_itercomp_options = $(3)$(subst $() $(_itercomp_comma),$(_itercomp_comma),$(strip \
  $(foreach n,4 5 6 7 8 9 $(_itercomp_numbers),$(if $($(n)),$(_itercomp_comma)$($(n))))))

# The flags are final only when all has been read, hence the second expansion. The recipes use its
# result too, since they would inherit the flags of whichever target leads to them. Make 4.4 expands
# late, so an included file that never exists asks first.
_itercomp_capture = $(if $(_itercomp_now),,$(eval _itercomp_now := $$(_itercomp_state))$(eval \
  _itercomp_environment := $$(_itercomp_assignments)))
_itercomp_assignments = $(foreach name,$(addprefix ITERCOMP_,$(_itercomp_settings)),\
  $(if $($(name)),$(name)=$(call _itercomp_quoted,$($(name)))))
_itercomp_state = $(_itercomp_calls) \
  ::set $(foreach name,$(_itercomp_variables),$(name)=$(call _itercomp_quoted,$($(name))))
_itercomp_note = $(_itercomp_environment) $(ITERCOMP) $(_itercomp_now)

# What it takes to run this Make again. $(MAKE) may have options, and would run under -n.
_itercomp_each = $(foreach word,$(1),$(call _itercomp_quoted,$(word)))
_itercomp_words = -- $(_itercomp_now) \
  ::make $(call _itercomp_quoted,$(MAKE_COMMAND)) $$PPID $(call _itercomp_quoted,$(MAKEFLAGS)) \
  $(call _itercomp_quoted,$(MAKECMDGOALS)) \
  ::goals $(call _itercomp_each,$(MAKECMDGOALS) $(.DEFAULT_GOAL)) \
  ::makefiles $(call _itercomp_each,$(filter-out %.d $(MAKEFILES),$(MAKEFILE_LIST)))
# All the kernels go to the tuner at once, so that none is timed while another compiles.
_itercomp_run = $(_itercomp_environment) $(ITERCOMP) make tune $(ITERCOMP_BUILD_DIR) $(_itercomp_words)

# The prerequisites that `stamp` or an object takes over from the usual objects.
_itercomp_ask = . $(shell \
  $(ITERCOMP) make prerequisites $(_itercomp_private)/usual.json $(_itercomp_words))
_itercomp_usual = $(_itercomp_capture)$(if $(_itercomp_asked),,$(eval \
  _itercomp_asked := $$(_itercomp_ask)))$(patsubst $(1):%,%,$(filter $(1):%,$(_itercomp_asked)))
_itercomp_triggers = $(_itercomp_capture) \
  $(if $(call _itercomp_same,$(strip $(_itercomp_note)),$(strip $(file <$(ITERCOMP_STAMP)))),,_itercomp_force) \
  $(wildcard $(firstword $(MAKEFILE_LIST)) $(filter %.mk %akefile,$(MAKEFILE_LIST))) \
  $(call _itercomp_usual,stamp)

# As -include, but a dollar in a path outlasts the second expansion.
_itercomp_include = $(eval $(subst $$$$,$$$$$$$$,$(file <$(1))))

# The stamp has the time at which tuning began, so a file that is saved meanwhile is newer.
define _itercomp_shared_rules
.PHONY: _itercomp_force itercomp-tune itercomp-lock
.SECONDEXPANSION:
-include $(_itercomp_private)/none
$(_itercomp_private)/none: $$$$(_itercomp_capture) ;
$(ITERCOMP_STAMP): $$$$(_itercomp_triggers)
	@mkdir -p $$(@D) && rm -f $$@ && printf '%s' $$(call _itercomp_quoted,$$(_itercomp_note)) >$$@.new
	@$$(_itercomp_run) && mv $$@.new $$@
itercomp-tune:
	@rm -f $(ITERCOMP_STAMP)
	@_ITERCOMP_ON_DEMAND=1 $$(_itercomp_run)
itercomp-lock: $(ITERCOMP_STAMP)
	@$$(ITERCOMP) cmake lock $(_itercomp_private)/lock-plan.json
$$(call _itercomp_include,$(_itercomp_private)/inputs.d)
endef

# The tuner touches an output only where it changes. Under -n and -q, Make cannot see that.
_itercomp_letters = $(filter-out --%,$(firstword -$(MAKEFLAGS)))
_itercomp_tuner = $(if $(findstring n,$(_itercomp_letters))$(findstring q,$(_itercomp_letters)),|) \
  $(ITERCOMP_STAMP)

define _itercomp_object_rules
ITERCOMP_OBJECTS += $(2)
$(ITERCOMP_STAMP): $(1)
$(2:.o=.args): $(_itercomp_tuner) ;
$(2): $(1) $(2:.o=.args) $$$$(call _itercomp_usual,$(2))
	$$(ITERCOMP) make compile $(2:.o=.args)
$$(call _itercomp_include,$(2:.o=.d))
endef

# The rules of the tuner's dry runs. There a stand-in, or the usual object, takes the place of ours.
# The shell only reads the lines that even a dry run gives it, such as those with $(MAKE).
ifdef _ITERCOMP_RULES
define _itercomp_shared_rules
.SECONDEXPANSION:
%: override .SHELLFLAGS = -nc
.DEFAULT: ;
$(ITERCOMP_STAMP) itercomp-tune itercomp-lock _itercomp_question: ;
$(value _ITERCOMP_RULES)
endef

# These names lie in our folder, since a makefile may make the folders of its objects as it is read.
_itercomp_stand_in = $(patsubst $(ITERCOMP_BUILD_DIR)/itercomp/obj/%,$(_itercomp_private)/as/%,$(1))
_itercomp_object_rules = $(if $(_itercomp_as_is),ITERCOMP_OBJECTS += $(2),$(if \
  $(_itercomp_as.$(2)),$(call _itercomp_usual_rules,$(2),$(_itercomp_as.$(2))),$(call \
  _itercomp_stand_in_rules,$(2),$(call _itercomp_stand_in,$(2)))))

define _itercomp_stand_in_rules
ITERCOMP_OBJECTS += $(2)
_itercomp_question $(1): $(2)
$(2): ;
endef

# What follows the usual object fails, so that nothing is linked. It prints its environment, as does
# a prerequisite of the object: they differ by what the object exports.
define _itercomp_usual_rules
_itercomp_stop := $(_itercomp_private)/stop/$(2)
ITERCOMP_OBJECTS += $(2) $$(_itercomp_stop)
_itercomp_question $(1): $(2) $$(_itercomp_stop)
$(2): | _itercomp_exports/$(2)/all
$(2) $$(_itercomp_stop) _itercomp_exports/$(2)/all: override .SHELLFLAGS = -c
$$(_itercomp_stop) _itercomp_exports/$(2)/all: override SHELL = /bin/sh
$$(_itercomp_stop): ; +@export -p; false
_itercomp_exports/$(2)/all: ; +@export -p
endef
endif

# Our recipes start with a tab, whatever the user's do.
define _itercomp_call_rules
_itercomp_prefix := $$(.RECIPEPREFIX)
.RECIPEPREFIX :=
_itercomp_goal := $$(.DEFAULT_GOAL)
$(if $(_itercomp_calls),,$(_itercomp_shared_rules))
$(if $(filter $(3),$(_itercomp_calls)),,$(call _itercomp_object_rules,$(2),$(3)))
ITERCOMP_HEADERS += $(call _itercomp_header,$(1))
$(call _itercomp_header,$(1)): $(_itercomp_tuner) ;
$(ITERCOMP_STAMP): $(filter-out -%,$(filter %.o %.a %.so,$(4)))
.DEFAULT_GOAL := $$(_itercomp_goal)
.RECIPEPREFIX := $$(_itercomp_prefix)
_itercomp_calls += ::call $(1) $(2) $(3) $(4)
endef

itercomp_tune = $(if $(strip $(2)),,$(error itercomp_tune needs a kernel and its source file))$(call \
  _itercomp_call_rules,$(strip $(1)),$(strip $(2)),$(call _itercomp_object,$(strip $(2))),$(_itercomp_options))

# A bare `export` must not pass these to another Make.
unexport itercomp_tune $(filter _itercomp_%,$(.VARIABLES))

endif
