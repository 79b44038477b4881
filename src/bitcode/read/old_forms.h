// What only bitcode from before LLVM 14 has, and its lifting into the form that LLVM 14 gives it.
#ifndef IRK_BITCODE_READ_OLD_FORMS_H
#define IRK_BITCODE_READ_OLD_FORMS_H

#include "bitcode/read/decoder.h"
#include "lift/lift.h"

// old_globals.c

typedef struct OldLinkage {
  bool is_old;
  uint8_t linkage;
  uint8_t dll_storage;
  bool implies_comdat; // unless the record names one
} OldLinkage;

OldLinkage old_linkage(uint64_t number);
bool target_has_comdats(Str triple);

// old_attributes.c

// Up to LLVM 3.2 a set was one word of bits.
AttrSetId old_attr_set(Decoder *d, ModuleTables *tables, uint64_t bits);
AttrSetId lift_string_attrs(const Module *module, AttrSetId id);
// Gives `byval` and its kin the type that their parameter points to.
AttrListId give_attrs_types(const Decoder *d, AttrListId id, const TypeId *params, uint32_t count);

// old_instructions.c

// A bitcast could once change the address space. Every release lifts that, whatever wrote it.
void lift_bitcast(Decoder *d, Inst *cast, TypeId source);
ValueId lift_constant_bitcast(const Module *module, ValueId value, TypeId type);
StrId lift_asm_text(Decoder *d, Str text);
bool is_switch_with_ranges(const Decoder *d);
void decode_switch_with_ranges(Decoder *d);
// Each landing pad once named the personality.
void lift_personality(const Decoder *d, ValueId personality);
// Leaves a stand-in; see lift/old_code.h.
void decode_unwind(const Decoder *d, Inst *inst);
// Ends the cmpxchg, and begins an extractvalue of the loaded value, which was once its whole result.
void lift_cmpxchg_result(Decoder *d, TypeId value);

// old_nodes.c

// Up to LLVM 3.5 a node was a list of typed values.
void decode_old_node(Decoder *d);
// Rewrites the elements that are left in the record.
void lift_expression(Decoder *d, uint64_t version);
// Puts an old record's fields in their modern places, or into the draft. If it returns true, the node must
// be passed to finish_lifted_node.
bool lift_node_record(Decoder *d, NodeDraft *draft);
void finish_lifted_node(Decoder *d, MdId node);

// old_debug_info.c

void lift_function_debug_info(Decoder *d);
void lift_module_debug_info(Module *module, struct OldDebugInfo *notes);

// old_functions.c

void lift_functions(Module *module);

// old_objc.c

// Every release lifts these, whatever wrote them.
bool has_old_objc_calls(const Module *module);
void lift_objc_runtime(Module *module);

// old_module.c

// Reads the whole module, since what is lifted here reaches across functions.
void lift_module(Module *module, Findings *findings);
// The one part of that which LLVM does to bitcode of any age.
void lift_only_objc_calls(Module *module, Findings *findings);

#endif
