// The string attributes about frames and sections that have another spelling in some releases.
#include "convert/properties.h"

#include "convert/steps.h"

#define FRAME_POINTER STR("frame-pointer")

// Each newer choice gives way to one that promises all that it does. The numbers are the module flag's.
static const struct {
  const char *newer, *older;
  uint8_t newer_number, older_number;
  Releases releases;
} frame_pointers[] = {{"reserved", "all", 3, 2, WITH_RESERVED_FRAME_POINTER},
                      {"non-leaf-no-reserve", "non-leaf", 4, 1, WITH_UNRESERVED_FRAME_POINTER}};

// LLVM 7 has two attributes in its place.
static AttrSetId forbid_elimination(const Conversion *conversion, AttrSetId id) {
  const Str choice = string_in(conversion, id, FRAME_POINTER);
  if (!choice.data || !back_end_lacks(conversion, WITH_FRAME_POINTER_CHOICE))
    return id;
  id = with_string(conversion, without_string(conversion, id, FRAME_POINTER), STR("no-frame-pointer-elim"),
                   str_is(choice, "all") ? STR("true") : STR("false"));
  return str_is(choice, "none") ? id
                                : with_string(conversion, id, STR("no-frame-pointer-elim-non-leaf"), STR(""));
}

AttrSetId convert_frame_pointer(const Conversion *conversion, AttrSetId id) {
  for (size_t i = 0; i < COUNT_OF(frame_pointers); i++) {
    if (back_end_lacks(conversion, frame_pointers[i].releases) &&
        str_is(string_in(conversion, id, FRAME_POINTER), frame_pointers[i].newer))
      id = with_string(conversion, id, FRAME_POINTER, str_of(frame_pointers[i].older));
  }
  return forbid_elimination(conversion, id);
}

void convert_frame_pointer_flag(Conversion *conversion) {
  for (size_t i = 0; i < COUNT_OF(frame_pointers); i++) {
    if (back_end_lacks(conversion, frame_pointers[i].releases) &&
        flag_number(conversion, FRAME_POINTER) == frame_pointers[i].newer_number)
      set_flag(conversion, FRAME_POINTER, frame_pointers[i].older_number, BEHAVIOUR_MAX);
  }
}

static AttrSetId name_section(Conversion *conversion, Global *function, AttrSetId attrs, void *context) {
  (void)context;
  const Str key = STR("implicit-section-name");
  const Str name = string_in(conversion, attrs, key);
  if (name.size)
    function->section = module_intern(conversion->module, name);
  return without_string(conversion, attrs, key);
}

void name_implicit_sections(Conversion *conversion) {
  if (back_end_lacks(conversion, WITH_IMPLICIT_SECTIONS))
    convert_each_function(conversion, name_section, NULL);
}

// Both flags have 1 and 2 for version 2, at best effort or required.
void rename_unwind_flag(Conversion *conversion) {
  const Str older = STR("winx64-eh-unwindv2");
  const Str newer = STR("winx64-eh-unwind");
  const bool takes_newer = target_in(conversion, WITH_UNWIND_VERSION_FLAG);
  const uint64_t mode = flag_number(conversion, takes_newer ? older : newer);
  if (mode != 1 && mode != 2)
    return;
  remove_flag(conversion, takes_newer ? older : newer);
  set_flag(conversion, takes_newer ? newer : older, mode, BEHAVIOUR_WARNING);
}
