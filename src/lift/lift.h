// Lifting what the old text, bitcode and bytecode have in common: instructions that LLVM has since dropped.
//
// Lifted code calls functions that the module may not declare, and bodies are lifted on several threads,
// which cannot add globals. So the declarations are made beforehand, but kept out of the module's order and
// its table of names. Those that a body has used are admitted afterwards.
#ifndef IRK_LIFT_LIFT_H
#define IRK_LIFT_LIFT_H

#include "edit/rewrite.h"
#include "ir/module_flag.h"

#include <stdatomic.h>

// A function or variable that lifted code may need.
typedef struct RuntimeDecl {
  struct RuntimeDecl *next;
  GlobalId global;
  TypeId type;     // with which to call it
  ValueId address; // the global, cast if the module declares it with another type
  atomic_bool used;
  bool admitted;
} RuntimeDecl;

typedef struct RuntimeDecls {
  RuntimeDecl *first;
  RuntimeDecl *last;
  RuntimeDecl *malloc;
  RuntimeDecl *free;
  RuntimeDecl *personality;
  RuntimeDecl *forced_unwind;
  RuntimeDecl *exception;
  RuntimeDecl *stop;
  RuntimeDecl *list_start;
  RuntimeDecl *list_copy;
  RuntimeDecl *adjust_trampoline;
} RuntimeDecls;

// These three are for when no other thread is at work.

// Call it once the data layout is set and the module's own globals have their names and types.
RuntimeDecls *runtime_create(Module *module);
// One more function. Asking twice for a name and type gives the same.
RuntimeDecl *runtime_declare(Module *module, RuntimeDecls *runtime, Str name, TypeId type);
// Adds to the module what has been used so far.
void runtime_admit(Module *module, RuntimeDecls *runtime);

static inline ValueId runtime_use(RuntimeDecl *decl) {
  atomic_store_explicit(&decl->used, true, memory_order_relaxed);
  return decl->address;
}

// `wanted` if no global has that name, otherwise the same with a number, which is taken from `counter`.
StrId lift_free_global_name(const Module *module, Str wanted, uint32_t *counter);

// Makes names unique within a function. Start with {.arena = ...}, and clear `taken` for each function.
typedef struct LocalNamer {
  Arena *arena;
  HashMap taken;
  uint32_t counter;
} LocalNamer;

// Adds the name to the draft, or gives NAME_NONE if it is taken.
LocalName lift_claim_name(LocalNamer *namer, Body *draft, Str name);
// Adds the name with a number after it. Claim all others first, so that it takes none of theirs.
LocalName lift_numbered_name(LocalNamer *namer, Body *draft, Str name);

// The entries of llvm.global_ctors and llvm.global_dtors had two members, and now have three.
bool lift_is_structor_list(Str name);
// These give back as it is what has no such entries.
TypeId lift_structor_type(const Module *module, TypeId list);
ValueId lift_structors(const Module *module, ValueId list);
// Changes the global if it is such a list.
void lift_structor_list(const Module *module, Global *list);
// A resolver could return any pointer, and must now return one to its ifunc's type. Returns what it is to
// become.
ValueId lift_resolver(const Module *module, const Global *ifunc);
// The "Linker Options" flag has become !llvm.linker.options.
void lift_linker_options(Module *module);

// Up to LLVM 13 some pointees went without saying. These return the attributes with them said.
// The operands of inline assembly and of llvm.preserve.*:
AttrListId lift_element_types(const Module *module, const Body *body, const Inst *call);
// The frame of an x86 interrupt handler:
AttrListId lift_interrupt_frame(const Module *module, const Global *function);

// A cmpxchg had one ordering, which held also where it failed and so stored nothing.
static inline uint8_t lift_failure_ordering(uint8_t success) {
  if (success == ORDERING_RELEASE)
    return ORDERING_MONOTONIC;
  return success == ORDERING_ACQ_REL ? ORDERING_ACQUIRE : success;
}

// Whether it is a `!prof` with too few or too many branch weights for its instruction.
bool lift_has_wrong_weights(const Module *module, const Body *body, const Attachment *attachment);

// These add metadata to the module, and are for when no other thread is at work.

MdId lift_add_node(Module *module, const NodeDraft *draft);
MdId lift_add_tuple(Module *module, const uint32_t *operands, uint32_t count, Pos pos);
// Appends the node to the named metadata, which it adds if that is new.
void lift_add_to_list(Module *module, Str name, MdId node);
// A `!dbg` goes before any others, as the first of the kinds.
void lift_attach_debug_info(Arena *arena, AttachmentArray *list, MdId node);
void lift_add_flag(Module *module, Behaviour behaviour, Str key, MdId value, Pos pos);

// The rest insert at the rewriter's cursor. They take the types of operands, which may be placeholders.

// Between pointers and integers of any types; an integer is taken as unsigned. Constants are folded.
ValueId lift_coerce(Rewriter *rewriter, ValueId value, TypeId from, TypeId to);
// For at most LIFT_MOST_ARGUMENTS.
ValueId lift_call(Rewriter *rewriter, RuntimeDecl *callee, const ValueId *arguments, uint32_t count);
enum { LIFT_MOST_ARGUMENTS = 4 };

enum { MALLOC_ALIGNMENT = 16 }; // what a C library gives unasked

// Gives a pointer to `element`. `count` may be VALUE_NONE, for one.
ValueId lift_malloc(Rewriter *rewriter, const RuntimeDecls *runtime, TypeId element, ValueId count,
                    TypeId count_type);
void lift_free(Rewriter *rewriter, const RuntimeDecls *runtime, ValueId pointer, TypeId type);
// A forced unwind, which every landing pad stops, and then `unreachable`.
void lift_unwind(Rewriter *rewriter, const RuntimeDecls *runtime);

// Emits a `landingpad`, and what is to follow it on the way to the old unwind target.
typedef struct PadEmitter {
  void (*emit)(void *context, ValueId target);
  void *context;
} PadEmitter;

// Sends every invoke whose unwind block is no landing pad through a new one. If there is any, it gives the
// function a personality: the one field outside the body that it writes. It moves the cursor.
// Without an emitter, each pad is a cleanup.
void lift_landing_pads(Rewriter *rewriter, const RuntimeDecls *runtime, const PadEmitter *emitter);

// Until 2005 a list of variable arguments was a plain value. Here it is an i8*, the address of a modern list.
ValueId lift_va_start(Rewriter *rewriter, const RuntimeDecls *runtime);
ValueId lift_va_copy(Rewriter *rewriter, const RuntimeDecls *runtime, ValueId list);

static inline TypeId type_byte_pointer(const Module *module) { return type_pointer(module, TY_I8, 0); }

static inline TypeId lift_pad_type(const Module *module) {
  return type_struct(module, (const TypeId[]){type_byte_pointer(module), TY_I32}, 2, false);
}

#endif
