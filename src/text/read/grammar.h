// The parts of the grammar, by the file that parses them.
#ifndef IRK_TEXT_READ_GRAMMAR_H
#define IRK_TEXT_READ_GRAMMAR_H

#include "text/read/parser.h"
#include "text/scan.h"

static inline bool at_instruction(const Parser *p) {
  return at_local(p) || token(p)->meaning->opcode || meaning_in(token(p)->meaning, GROUP_TAIL);
}

// For what a local name has given.
static inline bool may_be_block(ValueId value) {
  return value_kind(value) == VALUE_BLOCK || value_kind(value) == VALUE_PENDING;
}

// module.c

// `data_layout`, unless it is null, replaces that of the text.
void parse_module_level(Parser *p, const char *data_layout);

// symbols.c: module-level names. A token that names one may have a name or a number.

// Null if the name has not been seen.
Symbol *symbol_find(const Parser *p, const Namespace *names, const Token *name);
Symbol *symbol_numbered(const Namespace *names, uint32_t number);
// These add the symbol if it is new. Outside MODE_MODULE, one that is not defined is an error.
TypeId use_type_name(Parser *p, const Token *name);
ValueId use_global(Parser *p, const Token *name, TypeId type);
ComdatId use_comdat(Parser *p, const Token *name);
MdId use_node_slowly(Parser *p, uint32_t number, Pos pos);

static inline MdId use_node_number(Parser *p, uint32_t number, Pos pos) {
  return LIKELY(number < p->plain_nodes) ? md_make(VALUE_MD_NODE, number) : use_node_slowly(p, number, pos);
}

// For a node that has been defined by other means than its symbol.
void symbol_for_node(Parser *p, uint32_t number);
// Fails if the name is defined already. A symbol that is new has the id 0.
Symbol *symbol_define(Parser *p, Namespace *names, const Token *name);
// Finds or adds it, and leaves its state alone.
Symbol *symbol_mention(Parser *p, Namespace *names, const Token *name);
void report_undefined_symbols(Parser *p);

// locals.c: the names within a function.

void locals_reset(Parser *p, size_t text_size);
ValueId use_local(Parser *p, const Token *name, TypeId type);
// `name` is null if the value takes the next number.
void define_local(Parser *p, const Token *name, ValueId value, TypeId type, Pos pos);
// For a name whose definition has an error. Its uses draw none.
void define_unknown(Parser *p, const Token *name, Pos pos);
// For a statement that may have taken the next number: if nothing else does, that is unknown too.
void excuse_next_number(Parser *p);
// Stands for the blocks that a damaged terminator may lead to.
ValueId unknown_block(Parser *p);
// Metadata for a value that may still be pending.
MdId wrap_value(ValueId value);
// Null if the function has no such local.
const Local *find_local(Parser *p, Str name, uint32_t number);
void report_undefined_locals(Parser *p);
// Replaces what was pending.
void locals_finish(Parser *p);

// LLVM's parser loses a !DIAssignID unless the node is defined further down than the instruction.
bool loses_assignment_id(const Parser *p, MdId id, Pos pos);

// usual.c: statements that are spelt as LLVM prints them.

// Takes as many as it can, and returns whether the last ends its block. It may stop at the opcode of the
// next, and then gives the name of that.
bool take_usual_instructions(Parser *p, Token *name);
// For one that has been begun. If it returns false, the lexer is as it was and `inst` is blank.
bool take_usual_debug_record(Parser *p, Inst *inst);

// recovery.c: going on in a body after an error.

// Leaves out the statement that failed, and moves to the next. False if the body, which should end with the
// `}` before `end`, has no more.
bool recover(Parser *p, const char *end);
// Once the locals are finished.
void guess_fall_throughs(Parser *p);

// pasted.c: text that has been through other hands. These move the lexer, and are for a text with errors.

// If the text is a log of what passes printed, that error replaces the others.
bool report_pass_dump(Parser *p);
// An error for each character that is invisible or typeset, in place of what the parser made of it.
void report_foreign_characters(Parser *p);
// The number of bytes of such a character if one is there and should be a blank or nothing; otherwise 0.
size_t foreign_blank_size(const char *at);

// literal_hints.c

// Adds to the last finding, which says that the string has another length than its array.
void hint_at_string(Parser *p, const Token *string, uint64_t length);
// Fails if the current token starts a floating-point number as other languages spell it.
void check_float_spelling(Parser *p, TypeId type);

// type.c

TypeId parse_any_type(Parser *p);
TypeId parse_type_suffixes(Parser *p, TypeId type);

// Any type but void.
static inline TypeId parse_type(Parser *p) {
  const Pos pos = here(p);
  const TypeId type = parse_any_type(p);
  if (UNLIKELY(type == TY_VOID))
    fail(p, RULE_MALFORMED_TYPE, pos, "only the result of a function can have the type void");
  return type;
}

void parse_type_definition(Parser *p);
void check_holds(Parser *p, Pos pos, TypeKind whole, TypeId part);
void check_not_opaque(Parser *p, Pos pos, TypeId type);
void check_parameter_type(Parser *p, Pos pos, TypeId type);
// LLVM reads in one pass, so it cannot measure a struct whose definition is further down.
void check_defined_by_now(Parser *p, Pos pos, TypeId type);
// The same for the struct itself, whatever its members are.
void check_members_known(Parser *p, Pos pos, TypeId type);

// value.c, literal.c and expression.c

ValueId parse_value(Parser *p, TypeId type);
// At what should have been a value.
COLD _Noreturn void fail_no_value(Parser *p);
COLD _Noreturn void fail_nested_instruction(Parser *p, Pos pos);
// A value that was a single token, which has been passed.
ValueId value_of_token(Parser *p, const Token *value, TypeId type);
ValueId parse_constant(Parser *p, TypeId type);
// A constant whose type is not written before it.
ValueId parse_constant_expression(Parser *p);
ValueId small_integer(Parser *p, TypeId type, int64_t number);
ValueId integer_literal(Parser *p, const Token *literal, TypeId type);
ValueId float_literal(Parser *p, const Token *literal, TypeId type);
// For one that is written `{...}`, `[...]`, `<...>`, `c"..."` or `splat (...)`; otherwise VALUE_NONE.
ValueId accept_aggregate(Parser *p, TypeId type);
// For `blockaddress` and its kin; otherwise VALUE_NONE. The type may be TY_NONE.
ValueId accept_special_constant(Parser *p, TypeId type);
uint32_t parse_flags_slowly(Parser *p, Opcode opcode);

static inline uint32_t parse_flags(Parser *p, Opcode opcode) {
  return token(p)->meaning->flag ? parse_flags_slowly(p, opcode) : 0;
}

uint8_t parse_predicate(Parser *p, Opcode opcode);
ValueId parse_literal_index(Parser *p);
// For an opcode that only computes, other than getelementptr.
uint32_t typed_operand_count(Opcode opcode);
// The result of an instruction or expression that only computes. Its operands' types are on top of p->types.
TypeId computed_type(Parser *p, Pos pos, Opcode opcode, TypeId element_type, const ValueId *operands,
                     uint32_t count);

// attribute.c

AttrSetId parse_attributes_slowly(Parser *p);

// Those of a parameter or a result.
static inline AttrSetId parse_attributes(Parser *p) {
  return token(p)->meaning->attribute || at(p, TOKEN_STRING) ? parse_attributes_slowly(p) : ATTR_SET_EMPTY;
}

// These may name groups. Those of a global are only listed in `group_numbers`, for apply_attribute_groups.
AttrSetId parse_function_attributes(Parser *p, U32Array *group_numbers);
void set_function_attributes(const Module *module, Global *global, AttrSetId set);
void parse_attribute_group(Parser *p);
void apply_attribute_groups(Parser *p);
uint16_t parse_convention(Parser *p);

// metadata.c and debug_info.c

// A node, a string or a typed value.
MdId parse_metadata(Parser *p);
// `!12`, `!{...}` or `!DIKind(...)`.
MdId parse_node(Parser *p);
void parse_node_definition(Parser *p);
// From after the `=`. The result is valid until p->words changes.
const Node *parse_node_contents(Parser *p, Pos pos);
// For a node that is written where it is used.
MdId add_unnumbered_node(Parser *p, const Node *node);
void parse_named_metadata(Parser *p);
// The name must be padded as a token's is.
StrId attachment_kind(Parser *p, Str name);
StrId parse_attachment_kind(Parser *p);
// Adds to p->attachments.
void parse_global_attachment(Parser *p);
// All of p->attachments, in printing order. They stay in place until the next is added.
Attachments pop_attachments(Parser *p);
// From the `(`. The operands of a FORM_LIST are pushed on p->words.
void parse_fields(Parser *p, NodeDraft *draft);
// !DIExpression(DW_OP_consts, number)
MdId signed_expression(Parser *p, Pos pos, int64_t number);
// Pushes the elements of `{...}` on p->words.
void parse_tuple_elements(Parser *p);

// nodes_ahead.c: parsing the numbered nodes at the end of a text on other threads. The steps come in order.

typedef struct NodesAhead NodesAhead;
// Null if there are none, or if their numbers are too far apart.
NodesAhead *find_nodes_ahead(Parser *p);
const char *nodes_ahead_start(const NodesAhead *ahead);
// `meanwhile` may use the main parser.
void parse_nodes_ahead(NodesAhead *ahead, Job *meanwhile, void *context);
// For the main parser at the definition of a node. False if it must parse that itself.
bool adopt_nodes(NodesAhead *ahead);
// Ends the adopting, at the first error or else at the end of the text.
void finish_nodes_ahead(NodesAhead *ahead, bool is_at_end);

// global.c, function.c, body.c, instruction.c, call.c and implicit_intrinsics.c

void parse_global(Parser *p);
void parse_function(Parser *p);
void parse_comdat_definition(Parser *p);
// Linkage, visibility and the like, which every kind of global starts with. Returns whether it had a linkage.
bool parse_global_prefix(Parser *p, Global *global);
// The properties that variables and functions share; false if the current token starts none.
bool accept_object_property(Parser *p, Global *global, const Token *name);
// Puts the global into the module, with the attachments and attribute groups that have been collected.
GlobalId define_global(Parser *p, const Token *written, const Global *global);
// `first` is an index into TextFile.arguments. It moves the lexer.
void define_arguments(Parser *p, const Type *signature, uint32_t first);
// Fills p->body, and says in p->damaged whether it has errors.
void parse_body(Parser *p, GlobalId function);
// From after the opcode, up to the attachments. Returns whether it took the comma before those.
bool parse_instruction(Parser *p, Inst *inst);
void parse_call(Parser *p, Inst *inst);
// Adds a typed value to the instruction, pushes its type on p->types, and returns that.
TypeId parse_operand(Parser *p);
// `label %name`
void parse_block_operand(Parser *p);
// `[label %a, label %b]`
void parse_block_list(Parser *p);
// A type and a value, or `metadata` and any metadata, once the type is known.
ValueId parse_argument(Parser *p, TypeId type);

// The callee of a call. It may declare an intrinsic.
ValueId use_callee(Parser *p, const Token *name, TypeId function_type, TypeId pointer_type);
// Puts the intrinsics that use_callee declared into the module.
void list_implied_declarations(Parser *p);

// unique_nodes.c and block_addresses.c

// Merges numbered nodes that are equal and not distinct, as LLVM does. It runs before the bodies are read.
void unique_nodes(Parser *p);
void resolve_block_addresses(Parser *p);
// Parses a function that is loaded already, for its names. False if it has no body.
bool reread_body(Parser *p, GlobalId function);

// use_list.c

void parse_use_list_order(Parser *p);
// Once the bodies have been read.
void check_use_list_orders(Parser *p);

// attachment_order.c
void order_custom_attachments(const Module *module, Arena *arena);

#endif
