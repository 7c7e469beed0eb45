# itercomp for GNU Make. See docs/make.md.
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
_itercomp_goal :=
_itercomp_comma := ,
_itercomp_equals := =
_itercomp_variables := CC CFLAGS CXX CXXFLAGS FC FFLAGS CPPFLAGS TARGET_ARCH
_itercomp_settings := MODE TIME_LIMIT TOTAL_TIME_LIMIT REQUIRED CACHE_DIR RUNNER LOCK_DIR SCHEDULER

_itercomp_quoted = '$(subst ','\'',$(1))'
_itercomp_same = $(and $(findstring $(1),$(2)),$(findstring $(2),$(1)))
_itercomp_object = $(ITERCOMP_BUILD_DIR)/itercomp/obj/$(subst ../,__/,$(basename $(1))).o
_itercomp_header = $(ITERCOMP_BUILD_DIR)/itercomp/include/itercomp/$(1).h
_itercomp_compiler = $(if $(filter %.c,$(1)),CC CFLAGS,$(if \
  $(filter .f% .F%,$(suffix $(1))),FC FFLAGS,CXX CXXFLAGS)) CPPFLAGS TARGET_ARCH
_itercomp_makefile = $(firstword $(filter-out $(MAKEFILES),$(MAKEFILE_LIST)))
_itercomp_goals = $(strip $(MAKECMDGOALS) $(.DEFAULT_GOAL))

# Make splits options at their commas, as in --param BLOCK=8,16.
_itercomp_numbers := $(foreach tens,1 2 3 4 5 6 7 8 9,$(addprefix $(tens),0 1 2 3 4 5 6 7 8 9))
_itercomp_options = $(3)$(subst $() $(_itercomp_comma),$(_itercomp_comma),$(strip \
  $(foreach n,4 5 6 7 8 9 $(_itercomp_numbers),$(if $($(n)),$(_itercomp_comma)$($(n))))))

# All the kernels go to the tuner at once, so that none is timed while another compiles.
_itercomp_command = \
  $(foreach name,$(addprefix ITERCOMP_,$(_itercomp_settings)),\
    $(if $($(name)),$(name)=$(call _itercomp_quoted,$($(name))))) \
  $(ITERCOMP) make tune $(ITERCOMP_BUILD_DIR) -- \
  ::set $(foreach name,$(_itercomp_variables),$(name)=$(call _itercomp_quoted,$($(name)))) \
  $(_itercomp_calls)
# A recipe that says $(MAKE) itself would run under -n.
_itercomp_run = $(_itercomp_now) \
  ::make $(MAKE) $(call _itercomp_quoted,MAKECMDGOALS=$(MAKECMDGOALS)) \
  $(foreach word,-f $(_itercomp_makefile) $(_itercomp_goals),$(call _itercomp_quoted,$(word)))

# The flags are final only when all has been read, hence the second expansion. The recipes use its
# result too, since they would inherit the flags of whichever target leads to them. Make 4.4 expands
# late, so an included file that never exists asks first.
_itercomp_capture = $(if $(_itercomp_now),,$(eval _itercomp_now := $$(_itercomp_command)))
_itercomp_unless_noted = $(if $(call _itercomp_same,.$(strip $(1)),.$(strip $(file <$(2)))),,_itercomp_force)
# Other goals or arguments may give an object other flags. As for any object, that counts only if it
# is compiled. What it borrows from the usual object is known only by asking again.
_itercomp_arguments = $(_itercomp_goals) $(MAKEOVERRIDES)
_itercomp_missing = $(filter-out $(wildcard $(ITERCOMP_OBJECTS)),$(ITERCOMP_OBJECTS))
_itercomp_triggers = $(_itercomp_capture) \
  $(call _itercomp_unless_noted,$(_itercomp_now),$(ITERCOMP_STAMP)) \
  $(if $(_itercomp_missing),$(call _itercomp_unless_noted,$(_itercomp_arguments),$(_itercomp_private)/arguments)) \
  $(if $(wildcard $(foreach name,$(_itercomp_variables),$(_itercomp_missing:.o=.$(name)))),_itercomp_force) \
  $(wildcard $(_itercomp_makefile) $(filter %.mk %akefile,$(MAKEFILE_LIST)))

# As -include, but a dollar in a path outlasts the second expansion.
_itercomp_include = $(eval $(subst $$$$,$$$$$$$$,$(file <$(1))))

# The stamp has the time at which tuning began, so a file that is saved meanwhile is newer.
define _itercomp_shared_rules
.PHONY: _itercomp_force itercomp-tune itercomp-lock
.SECONDEXPANSION:
-include $(_itercomp_private)/none
$(_itercomp_private)/none: $$$$(_itercomp_capture) ;
$(ITERCOMP_STAMP): $$$$(_itercomp_triggers)
	@mkdir -p $$(@D) && rm -f $$@ && printf '%s' $$(call _itercomp_quoted,$$(_itercomp_now)) >$$@.new
	@$$(_itercomp_run)
	@printf '%s' $$(call _itercomp_quoted,$$(_itercomp_arguments)) >$$(@D)/arguments && mv $$@.new $$@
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

# A variable that the source's usual object changes is in a file beside ours.
_itercomp_compile = $(strip $(ITERCOMP) make compile $(@:.o=.args) --) \
  $(foreach name,$(call _itercomp_compiler,$<),$(or $(file <$(@:.o=.$(name))),$($(name))))

define _itercomp_object_rules
ITERCOMP_OBJECTS += $(2)
$(ITERCOMP_STAMP): $(1)
$(2:.o=.args): $(_itercomp_tuner) ;
$(2): $(1) $(2:.o=.args)
	$$(_itercomp_compile) -c -o $$@ $$<
$$(call _itercomp_include,$(2:.o=.d))
endef

# The tuning step starts a second Make, with these rules, to learn each object's variables. Its shell
# runs no recipe. The usual object hangs below ours, beside one that has only what every object has.
ifdef _ITERCOMP_ANSWERS
define _itercomp_newline


endef
_itercomp_answer = $(file >$(_ITERCOMP_ANSWERS)/$(1),. $(foreach \
  name,$(_itercomp_variables),$(_itercomp_newline)::set $(name)=$($(name))))

define _itercomp_shared_rules
%: override .SHELLFLAGS = -nc
.PHONY: _itercomp_question _itercomp_global
_itercomp_question: _itercomp_global
$(call _itercomp_asked,_itercomp_global,global)
$(ITERCOMP_STAMP) itercomp-tune itercomp-lock: ;
endef

# A recipe is not expanded after a prerequisite that is out of date, so one without any answers first.
define _itercomp_asked
.PHONY: $(1) _itercomp_$(2).ask
$(1) _itercomp_$(2).ask: override .SHELLFLAGS = -c
$(1): $(3) _itercomp_$(2).ask ; $$(call _itercomp_answer,$(2))
_itercomp_$(2).ask: ; $$(call _itercomp_answer,$(2))
endef

_itercomp_name = $(subst /,+,$(1))
define _itercomp_object_rules
_itercomp_question: $(2)
$(call _itercomp_asked,$(2),$(_itercomp_name).own,$(1))
$(call _itercomp_asked,$(basename $(1)).o,$(_itercomp_name).usual,$(1))
$(call _itercomp_asked,_itercomp_$(_itercomp_name).o,$(_itercomp_name).any,$(1))
$(2): $(basename $(1)).o _itercomp_$(_itercomp_name).o
ITERCOMP_OBJECTS += $(2)
endef
endif

# Our recipes start with a tab, whatever the user's do.
define _itercomp_call_rules
_itercomp_prefix := $$(.RECIPEPREFIX)
.RECIPEPREFIX :=
_itercomp_goal := $$(.DEFAULT_GOAL)
$(if $(_itercomp_calls),,$(_itercomp_shared_rules))
$(if $(filter $(3),$(ITERCOMP_OBJECTS)),,$(call _itercomp_object_rules,$(2),$(3)))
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
