#include "convert/convert.h"

#include "convert/steps.h"

typedef enum Direction {
  SAME = 1 << 0, // a step that runs here too must be quick to see that it has nothing to do
  UP = 1 << 1,
  DOWN = 1 << 2,
  // Text that the target reads as it stands may still be made for another release's back end.
  FOR_OTHER = 1 << 3, // it may be, since a release was asked for
  FOR_LATER = 1 << 4, // it says that it is, and for a later one
  TO_OPAQUE = 1 << 5, // its typed pointers are to become opaque
  ACROSS = UP | DOWN,
  ALWAYS = SAME | ACROSS,
} Direction;

static const struct {
  void (*run)(Conversion *conversion);
  Direction directions;
  Releases targets;
} steps[] = {
    {name_element_types, SAME | UP, WITH_STATED_POINTEES},
    {rename_amdgpu_triple, DOWN | FOR_OTHER, EXCEPT(WITH_AMDGPU_TRIPLES)},
    {warn_of_abi_changes, ACROSS | FOR_OTHER, ALL_RELEASES},
    {keep_outside_frames, DOWN | FOR_OTHER, EXCEPT(WITH_OUTSIDE_FRAMES)},
    {convert_asm_labels, ACROSS, ALL_RELEASES},
    {make_pointers_opaque, TO_OPAQUE, WITH_OPAQUE_POINTERS},
    {replace_byte_types, DOWN, EXCEPT(WITH_BYTE_TYPES)},
    {convert_types, ALWAYS, ALL_RELEASES},
    {convert_constants, ALWAYS, ALL_RELEASES},
    {expand_removed_expressions, ALWAYS, ALL_RELEASES},
    {drop_empty_phis, DOWN, ALL_RELEASES},
    {drop_musttail_casts, SAME | UP, EXCEPT(WITH_MUSTTAIL_CASTS)},
    {expand_atomics, DOWN | FOR_LATER, ALL_RELEASES},
    {convert_intrinsics, ACROSS | FOR_LATER | TO_OPAQUE, ALL_RELEASES},
    {lower_old_code, DOWN, EXCEPT(SINCE_BASE)},
    {keep_endless_loops, DOWN | FOR_LATER, EXCEPT(WITH_ENDLESS_LOOPS)},
    {separate_retired_calls, ALWAYS, SINCE(22)},
    {replace_dbg_addr, ALWAYS, ALL_RELEASES},
    {make_debug_records, ALWAYS, WITH_DEBUG_RECORDS},
    {lower_debug_records, DOWN, ALL_RELEASES},
    {convert_sme_memory, ACROSS | FOR_OTHER, ALL_RELEASES},
    {respell_function_strings, ALWAYS, ALL_RELEASES},
    // Steps that add declarations go above, so that their attributes are converted too.
    {reset_intrinsic_attributes, ALWAYS, ALL_RELEASES},
    {convert_attributes, ALWAYS, ALL_RELEASES},
    {drop_struct_float_classes, ALWAYS, EXCEPT(WITH_FLOAT_STRUCTS)},
    {convert_code, ACROSS | FOR_LATER, ALL_RELEASES},
    {convert_attachments, ACROSS | FOR_LATER, ALL_RELEASES},
    {convert_for_old_back_end, DOWN | FOR_OTHER, EXCEPT(WITH_RETAINED_SECTIONS)},
    {convert_processors, ACROSS | FOR_OTHER, ALL_RELEASES},
    {convert_branch_protection, ACROSS | FOR_OTHER, ALL_RELEASES},
    {convert_frame_pointer_flag, DOWN | FOR_OTHER, ALL_RELEASES},
    {drop_empty_pauth_abi, DOWN | FOR_LATER, ALL_RELEASES},
    {rename_unwind_flag, ACROSS | FOR_OTHER, WITH_UNWIND_V2_FLAG | WITH_UNWIND_VERSION_FLAG},
    {name_implicit_sections, ACROSS | FOR_OTHER, ALL_RELEASES},
    {annotate_kernels, ACROSS | FOR_OTHER, ALL_RELEASES},
    {convert_code_object_version, ACROSS | FOR_OTHER, ALL_RELEASES},
    // The steps that translate for back ends go above.
    {convert_back_end_facts, ACROSS | FOR_OTHER, ALL_RELEASES},
    {convert_module_flags, ALWAYS, ALL_RELEASES},
    {respell_category_sections, ALWAYS, ALL_RELEASES},
    {drop_local_dll_storage, ALWAYS, SINCE(16)},
    {convert_debug_expressions, DOWN, ALL_RELEASES},
    {retain_local_entities, ALWAYS, WITH_RETAINED_IMPORTS},
    {list_statics_in_units, DOWN, ALL_RELEASES},
    {complete_debug_fields, UP, EXCEPT(WITH_TYPELESS_SUBPROGRAMS)},
    {convert_debug_lists, DOWN, ALL_RELEASES},
    {convert_debug_fields, DOWN, ALL_RELEASES},
    {drop_summary, ALWAYS, EXCEPT(WITH_OUR_SUMMARIES)},
    {convert_summary, ACROSS, ALL_RELEASES},
    {convert_cfi_functions, ACROSS | FOR_OTHER, ALL_RELEASES},
    {convert_data_layout, ALWAYS, ALL_RELEASES},
    // Late, so that the steps above need not know about pointees. It also respells the names of intrinsics.
    {make_pointers_typed, ALWAYS, EXCEPT(WITH_OPAQUE_POINTERS)},
    {respell_for_old_release, ALWAYS, EXCEPT(SINCE_BASE)},
};

static Direction direction_of(const Conversion *conversion) {
  if (conversion->target != conversion->source)
    return conversion_goes_up(conversion) ? UP : DOWN;
  const bool may_be_for_other = module_was_parsed(conversion->module) && conversion->options->is_asked_for;
  return SAME | (may_be_for_other ? FOR_OTHER : 0) |
         (conversion->author > conversion->target ? FOR_LATER : 0);
}

// Pointers stay typed wherever they can, unless the user wants otherwise.
static bool becomes_opaque(const Conversion *conversion) {
  const Module *const module = conversion->module;
  return !module->opaque_pointers &&
         (module->wanted_pointers == POINTERS_OPAQUE || !target_in(conversion, WITH_TYPED_POINTERS));
}

bool convert_module(Module *module, const ConvertOptions *options, Findings *findings) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Conversion conversion = {.module = module,
                           .source = module->release,
                           .target = options->target,
                           .author = options->author ? options->author : module->release,
                           .platform = platform_of(module->triple),
                           .options = options,
                           .findings = findings,
                           .arena = arena,
                           .rewriter = {.module = module, .arena = arena}};
  const Direction to_opaque = becomes_opaque(&conversion) ? TO_OPAQUE : 0;
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    conversion.site = site_at(POS_NONE);
    if ((steps[i].directions & (direction_of(&conversion) | to_opaque)) &&
        target_in(&conversion, steps[i].targets))
      steps[i].run(&conversion);
  }
  module->release = options->target;
  scratch_close(&scratch);
  return !conversion.failed;
}
