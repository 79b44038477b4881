// The state of one thread that reads a module or a body, and the steps that all parts of the reader share.
// Whatever finds the input wrong reports that and leaves through guard_fail.
#ifndef IRK_BYTECODE_DECODER_H
#define IRK_BYTECODE_DECODER_H

#include "bytecode/source.h"
#include "edit/fold.h"
#include "ir/layout.h"

// A value with the old type that says whether it has a sign.
typedef struct Operand {
  ValueId value;
  OldTypeId type;
} Operand;

typedef ARRAY(Operand) OperandArray;

// A reference as the file gives it.
typedef struct Slot {
  uint32_t number;
  uint32_t type; // an OldTypeId, except in an expression, where it is still the file's number
} Slot;

typedef enum EntryForm {
  ENTRY_NUMBER,
  ENTRY_BYTES,
  ENTRY_ELEMENTS,
  ENTRY_ADDRESS, // the same as another slot
  ENTRY_NULL,
  ENTRY_UNDEFINED,
  ENTRY_EXPRESSION,
  ENTRY_ASSEMBLY,
} EntryForm;

// An entry of a constant pool. Until it is lifted, its plane holds a VALUE_PENDING with its index.
typedef struct OldConstant {
  EntryForm form;
  OldTypeId type;
  uint32_t place; // in the values of its plane
  uint32_t first_slot;
  uint32_t slot_count;
  uint64_t number; // or the Operation, or the flags of assembly
  Str text;
  Str constraints;
  Pos pos;
  bool started;
} OldConstant;

typedef struct BytecodeDecoder {
  const Source *source;
  const Module *module;
  Findings *findings;
  Arena *arena;
  Span span;
  Pos item;          // where the record being read starts
  GlobalId function; // whose body this is, if any

  LocalTypes local_types;
  HashMap local_pointers;       // a type, to the function's own pointer to it
  OldTypeIdArray compact_types; // if not empty, the derived types by their numbers in this function
  ARRAY(Plane) planes;          // the module's, or what a function adds to them
  OldTypeIdArray touched_planes;

  ARRAY(OldConstant) constants;
  ARRAY(Slot) slots;
  uint32_t depth;

  HashMap good_masks; // of shufflevector
  Layout layout;
  Folder folder;
  Rewriter *code; // null while constants are lifted
  bool has_lists; // the body hands out lists of variable arguments
} BytecodeDecoder;

static inline BytecodeDecoder decoder_for(const Source *source, const Module *module, Findings *findings,
                                          Arena *arena) {
  return (BytecodeDecoder){.source = source,
                           .module = module,
                           .findings = findings,
                           .arena = arena,
                           .folder = {.module = module, .arena = arena}};
}

static inline bool has(const BytecodeDecoder *d, Trait trait) {
  return d->source->dialect.traits >> trait & 1;
}

static inline const OldType *old_type(const BytecodeDecoder *d, OldTypeId id) {
  return &d->source->types.items[id];
}
static inline OldKind kind_of(const BytecodeDecoder *d, OldTypeId id) { return old_type(d, id)->kind; }
static inline TypeId lifted(const BytecodeDecoder *d, OldTypeId id) { return old_type(d, id)->lifted; }
// Part 0 is an element, a pointee or a result.
static inline OldTypeId part_of(const BytecodeDecoder *d, OldTypeId id, uint32_t index) {
  return d->source->parts.items[old_type(d, id)->first_part + index];
}

// cursor.c: errors, numbers and blocks.

// Both report at the item, and name the block.
COLD _Noreturn void damaged(const BytecodeDecoder *d, const char *format, ...);
COLD _Noreturn void no_modern_form(const BytecodeDecoder *d, const char *format, ...);
// Runs the job with findings of its own. Returns the one that stopped it, or null.
const Finding *attempt(BytecodeDecoder *d, Job *job, void *context);

static inline bool at_end(const BytecodeDecoder *d) { return d->span.at == d->span.end; }
static inline void start_item(BytecodeDecoder *d) { d->item = d->span.at; }
// For errors about what was read earlier.
static inline void return_to(BytecodeDecoder *d, BlockKind block, Pos pos) {
  d->span = (Span){block, pos, pos};
  d->item = pos;
}

Str read_bytes(BytecodeDecoder *d, uint64_t size);
static inline uint32_t read_word(BytecodeDecoder *d) { return (uint32_t)load_le(read_bytes(d, 4).data, 4); }
uint64_t read_wide_number(BytecodeDecoder *d);
uint32_t read_number(BytecodeDecoder *d);
// A number of items that take at least a byte each.
uint32_t read_count(BytecodeDecoder *d);
Str read_string(BytecodeDecoder *d);
void skip_padding(BytecodeDecoder *d);

const char *block_name(BlockKind kind);
// Steps over the next block and returns its contents.
Span read_block(BytecodeDecoder *d);
// The same for any span, and false where read_block would fail.
bool take_block(const BytecodeDecoder *d, Span *outer, Span *inner);

// frame.c: the wrapper, the version word and the module's blocks.

typedef ARRAY(Span) SpanArray;

// Sets the bytes, the version and the dialect. If the blocks leave open whether the file is of 2003 or 2004,
// the dialect is the later one and `fallback` the earlier; otherwise they are the same.
SpanArray read_frame(BytecodeDecoder *d, Source *source, Dialect *fallback);

// types.c and lift_types.c

void add_primitives(BytecodeDecoder *d, Source *source);
// The records of the module's types, or of a function's if d->local_types says where they start.
void read_type_records(BytecodeDecoder *d, Source *source, uint32_t count);
// The type that a number means in this module or function.
OldTypeId type_numbered(const BytecodeDecoder *d, uint32_t number);
uint32_t read_type_number(BytecodeDecoder *d);
static inline OldTypeId read_type(BytecodeDecoder *d) { return type_numbered(d, read_type_number(d)); }
OldTypeId pointee_of(const BytecodeDecoder *d, OldTypeId pointer);
OldTypeId pointer_to(const BytecodeDecoder *d, OldTypeId pointee);
// Makes a function's own types visible, and hides those of the last.
void enter_local_types(BytecodeDecoder *d, LocalTypes types);

// Also decides whether the module's pointers are opaque.
void lift_types(BytecodeDecoder *d, Source *source, Module *module);
// Of a type that a value has.
TypeLayout sized_layout(BytecodeDecoder *d, OldTypeId type);

// planes.c

Plane *own_plane(BytecodeDecoder *d, OldTypeId type);
// Returns its place in the plane's values.
uint32_t add_value(BytecodeDecoder *d, OldTypeId type, ValueId value);
void clear_planes(BytecodeDecoder *d);
bool is_implicit_zero(const BytecodeDecoder *d, OldTypeId type, uint32_t slot);
// What is stored for a slot; VALUE_NONE if there is nothing, as for the implicit zero.
ValueId stored_value(const BytecodeDecoder *d, OldTypeId type, uint32_t slot);
// The slot must exist.
void require_slot(const BytecodeDecoder *d, OldTypeId type, uint32_t slot);
ValueId slot_value(BytecodeDecoder *d, OldTypeId type, uint32_t slot);
// A plane holds an old intrinsic as a VALUE_LITERAL with the index of its OldGlobal. Only a call can use one.
ValueId require_ordinary(const BytecodeDecoder *d, ValueId value);
void read_compaction_table(BytecodeDecoder *d);

// constants.c and lift_constants.c

// `source` is null in a body, whose types have been read beforehand.
void read_constants(BytecodeDecoder *d, Source *source);
// Reads no more of a function's pool than its types.
void read_local_types(BytecodeDecoder *d, Source *source);
void check_constant_slots(BytecodeDecoder *d);
// Lifts those read since the last call.
void lift_constants(BytecodeDecoder *d);

// operations.c: what can be both an instruction and a constant expression.

// A constant unless d->code is set.
ValueId lift_operation(BytecodeDecoder *d, OldOperation operation, const Operand *operands, uint32_t count,
                       OldTypeId result);
// The type that an index of getelementptr, other than the first, selects.
OldTypeId indexed_type(const BytecodeDecoder *d, OldTypeId aggregate, ValueId index);

// symbols.c

typedef struct OldSymbol {
  OldTypeId plane; // KIND_TYPE: the slot is an OldTypeId; KIND_LABEL: the number of a block
  uint32_t slot;
  Str name;
  Pos pos;
} OldSymbol;

typedef ARRAY(OldSymbol) SymbolArray;

void read_symbols(BytecodeDecoder *d, SymbolArray *symbols);

// globals.c and lift_globals.c

void read_globals(BytecodeDecoder *d, Source *source);
// Gives the block to the next function that has one, searching from `next`.
void read_function_head(BytecodeDecoder *d, Source *source, uint32_t *next);
// Adds the globals to the module and to their planes, without their initialisers.
void lift_globals(BytecodeDecoder *d, Source *source, Module *module);
void lift_initializers(BytecodeDecoder *d, Module *module);

// signatures.c

// Where the old convention numbers go; anything else keeps its number.
uint16_t lift_convention(const BytecodeDecoder *d, uint32_t convention);
// Of a function or call: `types` are the result and then the arguments.
AttrListId signature_attributes(BytecodeDecoder *d, const OldTypeId *types, uint32_t count,
                                uint32_t convention);
Str lift_constraints(BytecodeDecoder *d, Str constraints);
// Of a call to inline assembly, with `types` as above.
AttrListId assembly_attributes(BytecodeDecoder *d, ValueId assembly, const OldTypeId *types, uint32_t count);

#endif
