#include "ir/spell.h"

#define IN_RANGE(c, first, last) ((c) >= (first) && (c) <= (last))
#define IS_KEYWORD(c) (IN_RANGE((c) | 0x20, 'a', 'z') || IN_RANGE(c, '0', '9') || (c) == '_')
#define IS_BARE(c) (IS_KEYWORD(c) || (c) == '-' || (c) == '.')
#define CLASS_OF(c)                                                                                          \
  (CHAR_PLAIN * (IN_RANGE(c, ' ', '~') && (c) != '"' && (c) != '\\') | CHAR_BARE * IS_BARE(c) |              \
   CHAR_NAME * (IS_BARE(c) || (c) == '$') | CHAR_KEYWORD * IS_KEYWORD(c) |                                   \
   CHAR_HEX_DIGIT * (IN_RANGE((c) | 0x20, 'a', 'f') || IN_RANGE(c, '0', '9')))
#define CLASSES_4(c) CLASS_OF(c), CLASS_OF((c) + 1), CLASS_OF((c) + 2), CLASS_OF((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)

const uint8_t char_classes[256] = {[' '] = CLASSES_16(0x20), CLASSES_16(0x30), CLASSES_16(0x40),
                                   CLASSES_16(0x50),         CLASSES_16(0x60), CLASSES_16(0x70)};

// The compiler makes vector instructions of these where the processor has them.
typedef uint8_t Bytes __attribute__((vector_size(16)));

// The class is CHAR_PLAIN or CHAR_BARE.
static inline bool bytes_are(const char *at, CharClass class) {
  Bytes c;
  memcpy(&c, at, sizeof c);
  const Bytes passed =
      class == CHAR_PLAIN
          ? (Bytes)((c - ' ' <= '~' - ' ') & (c != '"') & (c != '\\'))
          : (Bytes)(((c | 0x20) - 'a' <= 'z' - 'a') | (c - '0' <= 9) | (c - '-' <= '.' - '-') | (c == '_'));
  uint64_t halves[2];
  memcpy(halves, &passed, sizeof passed);
  return (halves[0] & halves[1]) == UINT64_MAX;
}

// How many characters at the start are in the class.
static inline size_t span_of(Str text, CharClass class) {
  size_t span = 0;
  while (span + sizeof(Bytes) < text.size && bytes_are(text.data + span, class))
    span += sizeof(Bytes);
  if (text.size >= sizeof(Bytes) && span + sizeof(Bytes) >= text.size &&
      bytes_are(text.data + text.size - sizeof(Bytes), class))
    return text.size;
  while (span < text.size && char_is(text.data[span], class))
    span++;
  return span;
}

static void put_hex_escape(Buffer *out, char c) {
  put_char(out, '\\');
  put_hex(out, (unsigned char)c, 2);
}

void spell_escaped(Buffer *out, Str text) {
  while (text.size) {
    const size_t plain = span_of(text, CHAR_PLAIN);
    put_str(out, (Str){text.data, plain});
    if (plain == text.size)
      return;
    if (text.data[plain] == '\\')
      put_text(out, "\\\\");
    else
      put_hex_escape(out, text.data[plain]);
    text = str_after(text, plain + 1);
  }
}

void spell_quoted(Buffer *out, Str text) {
  put_char(out, '"');
  spell_escaped(out, text);
  put_char(out, '"');
}

void spell_name(Buffer *out, Str name) {
  if (name.size && !is_digit(name.data[0]) && span_of(name, CHAR_BARE) == name.size)
    put_str(out, name);
  else
    spell_quoted(out, name);
}

void spell_metadata_name(Buffer *out, Str name) {
  for (size_t i = 0; i < name.size; i++) {
    if (char_is(name.data[i], CHAR_NAME) && (i > 0 || !is_digit(name.data[i])))
      put_char(out, name.data[i]);
    else
      put_hex_escape(out, name.data[i]);
  }
}

const char *zero_keyword(const Module *module, TypeId type) {
  if (type == TY_TOKEN)
    return "none";
  return type_is_pointer(module, type) ? "null" : "zeroinitializer";
}

static void spell_members(Buffer *out, const Module *module, const Type *type, const StructLabels *labels) {
  for (uint32_t i = 0; i < type->member_count; i++) {
    if (i > 0 || type->kind == TYPE_TARGET)
      put_text(out, ", ");
    spell_type(out, module, type->members[i], labels);
  }
}

void spell_struct_members(Buffer *out, const Module *module, TypeId id, const StructLabels *labels) {
  const Type *const type = type_at(module, id);
  if (type->flags & TYPE_OPAQUE) {
    put_text(out, "opaque");
    return;
  }
  put_text(out, type->flags & TYPE_PACKED ? "<{" : "{");
  if (type->member_count) {
    put_char(out, ' ');
    spell_members(out, module, type, labels);
    put_char(out, ' ');
  }
  put_text(out, type->flags & TYPE_PACKED ? "}>" : "}");
}

static void spell_struct(Buffer *out, const Module *module, TypeId id, const StructLabels *labels) {
  const Type *const type = type_at(module, id);
  if (!(type->flags & TYPE_IDENTIFIED)) {
    spell_struct_members(out, module, id, labels);
    return;
  }
  put_char(out, '%');
  const StrId name =
      labels && dense_get(&labels->names, id) ? (StrId)dense_get(&labels->names, id) : type->name;
  if (name)
    spell_name(out, module_string(module, name));
  else
    put_unsigned(out, labels ? dense_get(&labels->numbers, id) - 1 : type->size);
}

static void spell_pointer(Buffer *out, const Module *module, const Type *type, const StructLabels *labels) {
  if (type->element)
    spell_type(out, module, type->element, labels);
  else
    put_text(out, "ptr");
  if (type->size) {
    put_text(out, " addrspace(");
    put_unsigned(out, type->size);
    put_char(out, ')');
  }
  if (type->element)
    put_char(out, '*');
}

static void spell_sequence(Buffer *out, const Module *module, const Type *type, const StructLabels *labels) {
  put_char(out, type->kind == TYPE_ARRAY ? '[' : '<');
  if (type->flags & TYPE_SCALABLE)
    put_text(out, "vscale x ");
  put_unsigned(out, type->size);
  put_text(out, " x ");
  spell_type(out, module, type->element, labels);
  put_char(out, type->kind == TYPE_ARRAY ? ']' : '>');
}

static void spell_function(Buffer *out, const Module *module, const Type *type, const StructLabels *labels) {
  spell_type(out, module, type->element, labels);
  put_text(out, " (");
  spell_members(out, module, type, labels);
  if (type->flags & TYPE_VARIADIC)
    put_text(out, type->member_count ? ", ..." : "...");
  put_char(out, ')');
}

static void spell_target(Buffer *out, const Module *module, const Type *type, const StructLabels *labels) {
  put_text(out, "target(");
  spell_quoted(out, module_string(module, type->name));
  spell_members(out, module, type, labels);
  for (uint32_t i = 0; i < type->size; i++) {
    put_text(out, ", ");
    put_unsigned(out, type_target_integer(type, i));
  }
  put_char(out, ')');
}

void spell_type(Buffer *out, const Module *module, TypeId id, const StructLabels *labels) {
  const Type *const type = type_at(module, id);
  switch ((TypeKind)type->kind) {
  case TYPE_INTEGER:
  case TYPE_BYTE:
    put_char(out, type->kind == TYPE_BYTE ? 'b' : 'i');
    put_unsigned(out, type->size);
    break;
  case TYPE_POINTER: spell_pointer(out, module, type, labels); break;
  case TYPE_ARRAY:
  case TYPE_VECTOR: spell_sequence(out, module, type, labels); break;
  case TYPE_STRUCT: spell_struct(out, module, id, labels); break;
  case TYPE_FUNCTION: spell_function(out, module, type, labels); break;
  case TYPE_TARGET: spell_target(out, module, type, labels); break;
#include "lang/simple_type_cases.def"
    put_text(out, simple_types[type->kind].name);
    break;
  }
}
