// The steps of a conversion, by file. convert.c gives their order, and when each one runs.
#ifndef IRK_CONVERT_STEPS_H
#define IRK_CONVERT_STEPS_H

#include "convert/conversion.h"

// as_loaded.c
void respell_category_sections(Conversion *conversion);
void drop_local_dll_storage(Conversion *conversion);

// atomics.c
void expand_atomics(Conversion *conversion);

// attachments.c
void convert_attachments(Conversion *conversion);

// attributes.c
void convert_attributes(Conversion *conversion);
// The set with these effects in the spelling from before `memory`.
AttrSetId memory_to_keywords(Conversion *conversion, AttrSetId id, uint64_t effects);

// bytes.c
void replace_byte_types(Conversion *conversion);

// callbr.c
void convert_asm_labels(Conversion *conversion);

// code.c. The last two serve constants as well.
void drop_empty_phis(Conversion *conversion);
void drop_musttail_casts(Conversion *conversion);
void convert_code(Conversion *conversion);
Opcode convert_opcode(const Conversion *conversion, Opcode opcode);
uint32_t convert_flags(Conversion *conversion, Opcode opcode, uint32_t flags);

// constants.c
void convert_constants(Conversion *conversion);

// removed_expressions.c
void expand_removed_expressions(Conversion *conversion);

// layout/data_layout.c
void convert_data_layout(Conversion *conversion);

// convert/debug/expressions.c
void convert_debug_expressions(Conversion *conversion);

// convert/debug/fields.c
void convert_debug_fields(Conversion *conversion);

// float_classes.c
void drop_struct_float_classes(Conversion *conversion);

// convert/debug/local_entities.c
void retain_local_entities(Conversion *conversion);
void list_statics_in_units(Conversion *conversion);
// Of an import, a type or a global variable. MD_NONE unless it is declared inside one.
MdId enclosing_subprogram(const Module *module, const Body *body, const Node *entity);

// convert/debug/required_fields.c
void complete_debug_fields(Conversion *conversion);

// convert/debug/lists.c
void convert_debug_lists(Conversion *conversion);

// convert/debug/records.c
void replace_dbg_addr(Conversion *conversion);
void make_debug_records(Conversion *conversion);
void lower_debug_records(Conversion *conversion);

// convert/intrinsics/attributes.c
void reset_intrinsic_attributes(Conversion *conversion);

// retired_calls.c
void separate_retired_calls(Conversion *conversion);

// cfi_functions.c
void convert_cfi_functions(Conversion *conversion);

// summary.c
void convert_summary(Conversion *conversion);
void drop_summary(Conversion *conversion);
// For a call that a step has added, and for a function into which it has moved the code of another.
void summarise_call(Conversion *conversion, GlobalId caller, GlobalId callee);
void summarise_inner_function(Conversion *conversion, GlobalId outer, GlobalId inner);

// module_flags.c
void convert_module_flags(Conversion *conversion);

// intrinsics.c
void convert_intrinsics(Conversion *conversion);

// typed_pointers.c
void make_pointers_typed(Conversion *conversion);

// opaque_pointers.c
void name_element_types(Conversion *conversion);
void make_pointers_opaque(Conversion *conversion);

// types.c
void convert_types(Conversion *conversion);

// coroutine_frames.c
void keep_outside_frames(Conversion *conversion);

// old/debug_info.c. It changes the draft, which starts as a copy of the node.
void fit_old_node(Conversion *conversion, const Body *body, const Node *node, NodeDraft *draft);

// old/back_ends.c
void convert_for_old_back_end(Conversion *conversion);

// old/code.c
void lower_old_code(Conversion *conversion);

// old/progress.c
void keep_endless_loops(Conversion *conversion);
AttrSetId keep_endless_calls(Conversion *conversion, AttrSetId id);

// old/stack_probes.c
void probe_stacks_by_call(Conversion *conversion);

// old/spelling.c
void respell_for_old_release(Conversion *conversion);

// backends/facts.c. It runs those of the steps below that take a set of attributes.
void convert_back_end_facts(Conversion *conversion);

// backends/abi.c
void warn_of_abi_changes(Conversion *conversion);

// backends/amdgpu.c
void convert_code_object_version(Conversion *conversion);
void rename_amdgpu_triple(Conversion *conversion);

// backends/arm.c
void drop_empty_pauth_abi(Conversion *conversion);
void convert_sme_memory(Conversion *conversion);
void convert_branch_protection(Conversion *conversion);
AttrSetId respell_protection(const Conversion *conversion, AttrSetId id);
AttrSetId convert_za_state(const Conversion *conversion, AttrSetId id);

// backends/frames.c
AttrSetId convert_frame_pointer(const Conversion *conversion, AttrSetId id);
void convert_frame_pointer_flag(Conversion *conversion);
void rename_unwind_flag(Conversion *conversion);
void name_implicit_sections(Conversion *conversion);

// backends/keywords.c
void respell_function_strings(Conversion *conversion);
AttrSetId convert_denormal_modes(const Conversion *conversion, AttrSetId id);
AttrSetId convert_outlining_ban(const Conversion *conversion, AttrSetId id);

// backends/nvptx.c
void annotate_kernels(Conversion *conversion);

// backends/processors.c
void convert_processors(Conversion *conversion);

#endif
