// What the rules for debug info share.
#ifndef IRK_VERIFY_METADATA_DEBUG_INFO_H
#define IRK_VERIFY_METADATA_DEBUG_INFO_H

#include "ir/debug_call.h"
#include "ir/node_slots.h"
#include "verify/metadata/metadata.h"

// The check of one node on its own.
typedef struct NodeCheck {
  Checker *checker;
  MdId id;
  const Node *node;
  uint8_t reach; // Mark. With none the check is silent, and only adds to `refusing`.
  Releases refusing;
} NodeCheck;

// Reports at the node, or at one of its fields, and returns whether it did. The message starts with the
// node's name, and `format` goes on from there.
COLD bool node_fault(NodeCheck *check, Rule rule, Releases releases, Field field, const char *format, ...);
// `found` is the value of the field, or an element of the list that it holds.
COLD void wrong_field(NodeCheck *check, Releases releases, Field field, MdId found, const char *expected);

void check_node(NodeCheck *check);
// Whether the node's tag, and what each of its fields refers to, is allowed in at least one release.
bool check_node_fields(NodeCheck *check);
bool md_is_type(const Checker *checker, MdId md);

// Follows a location through `inlinedAt` to its scope, a lexical block through its scopes, and a derived
// type without a size through its base types. MD_NONE if the chain is a cycle.
MdId find_chain_end(Checker *checker, MdId md);
// The same, remembering recent answers.
static inline MdId chain_end(Checker *checker, MdId md) {
  const uint64_t key = md_key(checker, md);
  RecentChain *const recent = &checker->metadata->recent_chains[md_index(md) % RECENT_CHAINS];
  if (UNLIKELY(recent->key != key))
    *recent = (RecentChain){key, find_chain_end(checker, md)};
  return recent->end;
}
// The first step of that from a location.
static inline MdId location_parent(const Node *location) {
  const MdId caller = node_operand(location, SLOT_OF_LOCATION_INLINED_AT);
  return caller ? caller : node_operand(location, SLOT_OF_LOCATION_SCOPE);
}
// Of a scope. MD_NONE if its chain is broken.
MdId subprogram_of(Checker *checker, MdId scope);
// Whether the expression has a fragment that is no proper part of the variable.
bool is_bad_fragment(Checker *checker, const Node *variable, const Node *expression);
// For such a fragment: a phrase that says where it lies, and what was expected.
const char *describe_bad_fragment(Checker *checker, MdId variable, const Node *expression);

static inline bool is_definition(const Node *subprogram) {
  return node_word(subprogram, SLOT_OF_SUBPROGRAM_SP_FLAGS) & SP_FLAG_DEFINITION;
}

// What a call to a global amounts to, if it is one of `llvm.dbg.*`.
typedef struct DebugCallee {
  uint8_t opcode;    // of the debug record that says the same, or OP_NONE
  uint8_t arguments; // how many it takes
  bool has_offset;   // the old `llvm.dbg.value`, whose second argument LLVM drops
  Releases releases;
} DebugCallee;

DebugCallee debug_callee(const Module *module, GlobalId function);
// Null if the instruction is no such call.
const DebugCallee *debug_callee_of(const Checker *checker, const Inst *inst);
// `callee` is null for a debug record.
void check_debug_record(Checker *checker, const Inst *inst, const DebugCallee *callee);

void check_global_debug_info(Checker *checker, GlobalId id, MdId md, bool is_repeat);
// `releases` are those that hold the location to the function's subprogram.
void check_location(Checker *checker, const Inst *inst, Releases releases);
void check_loop_locations(Checker *checker, const Inst *inst, MdId loop);
void note_bare_call(Checker *checker, const Inst *call);
// The rules between functions, for when all bodies are checked.
void check_subprogram_owners(Checker *checker);
void check_bare_calls(Checker *checker);

void check_assignment(Checker *checker, const Inst *inst, MdId id);
void note_assignment_id(Checker *checker, MdId id, Mark mark);
void check_assignment_id_use(Checker *checker, const Inst *call, MdId md);
void check_shared_assignment_ids(Checker *checker);

#endif
