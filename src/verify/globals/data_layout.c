// The data layout string. LLVM 20 rewrote its parser, and refuses much that earlier releases passed over.
#include "verify/code.h"

enum { ALIGNMENT_BITS_LIMIT = UINT16_MAX };

// One of the parts between dashes.
typedef struct LayoutEntry {
  CodeState *code;
  Str text;
  Str fields; // those not yet taken
  bool has_field;
  Releases refused; // each release hears of one fault only
} LayoutEntry;

static void fault(LayoutEntry *entry, Releases releases, const char *subject, const char *problem) {
  refuse(entry->code, RULE_DATA_LAYOUT, releases & EXCEPT(entry->refused),
         "in the data layout entry \"%S\", %s %s", entry->text, subject, problem);
  entry->refused |= releases;
}

static Str take_field(LayoutEntry *entry) {
  const size_t before = entry->fields.size;
  const Str field = str_split(&entry->fields, ':');
  entry->has_field = field.size < before;
  return field;
}

static uint64_t read_number(LayoutEntry *entry, Str field, const char *what) {
  uint64_t number = 0;
  if (!str_to_u64(field, &number) || number > UINT32_MAX)
    fault(entry, ALL_RELEASES, what,
          field.size ? "must be a decimal number of at most 32 bits" : "is missing");
  return number;
}

static uint64_t take_size(LayoutEntry *entry, const char *what) {
  const uint64_t size = read_number(entry, take_field(entry), what);
  if (!size)
    fault(entry, ALL_RELEASES, what, "cannot be 0");
  if (size > ADDRESS_SPACE_LIMIT)
    fault(entry, WITH_STRICT_LAYOUT, what, "must fit in 24 bits");
  return size;
}

static uint64_t read_address_space(LayoutEntry *entry, Str field) {
  const uint64_t space = read_number(entry, field, "the address space");
  if (space > ADDRESS_SPACE_LIMIT)
    fault(entry, ALL_RELEASES, "the address space", "must fit in 24 bits");
  return space;
}

// In bits, with 0 read as one byte. `refuse_zero` and `refuse_huge` are the releases that do so.
static uint64_t take_alignment(LayoutEntry *entry, const char *what, Releases refuse_zero,
                               Releases refuse_huge) {
  const uint64_t bits = read_number(entry, take_field(entry), what);
  if (!bits)
    fault(entry, refuse_zero, what, "cannot be 0");
  else if (bits % 8 || !is_power_of_two(bits))
    fault(entry, ALL_RELEASES, what, "must be 8 times a power of two");
  else if (bits > ALIGNMENT_BITS_LIMIT)
    fault(entry, bits / 8 > ALIGNMENT_BITS_LIMIT ? refuse_huge : WITH_STRICT_LAYOUT, what,
          "must be below 65536");
  return max_u64(bits, 8);
}

// Returns the ABI alignment.
static uint64_t take_alignments(LayoutEntry *entry, char letter) {
  const Releases refuse_huge = letter == 'p' ? WITH_STRICT_LAYOUT : ALL_RELEASES;
  const uint64_t abi =
      take_alignment(entry, "the ABI alignment", letter == 'a' ? NO_RELEASE : ALL_RELEASES, refuse_huge);
  const char *const preferred = "the preferred alignment";
  if (entry->has_field &&
      take_alignment(entry, preferred, letter == 'p' ? ALL_RELEASES : WITH_STRICT_LAYOUT, refuse_huge) < abi)
    fault(entry, ALL_RELEASES, preferred, "is below the ABI alignment");
  return abi;
}

static void check_space_name(LayoutEntry *entry, Str name, HashMap *names) {
  const char *const what = "the address space's name";
  fault(entry, EXCEPT(WITH_POINTER_FLAGS), what, "needs LLVM 22");
  if (name.size < 3 || !str_ends_with(name, STR(")")))
    fault(entry, ALL_RELEASES, what, "must be text between parentheses");
  if (str_is(name, "(A)") || str_is(name, "(G)") || str_is(name, "(P)"))
    fault(entry, ALL_RELEASES, what, "is reserved");
  if ((*hash_map_slot(entry->code->arena, names, module_intern(entry->code->module, name)))++)
    fault(entry, ALL_RELEASES, what, "is taken");
}

// p[u][e][z or o][space][(name)]:size:abi[:preferred[:index]]
static void check_pointer_entry(LayoutEntry *entry, HashMap *names) {
  Str head = take_field(entry);
  bool flagged = false;
  uint32_t nulls = 0;
  for (; head.size && head.data[0] && strchr("uezo", head.data[0]); head = str_after(head, 1)) {
    flagged |= head.data[0] == 'u' || head.data[0] == 'e';
    nulls += head.data[0] == 'z' || head.data[0] == 'o';
  }
  if (nulls)
    fault(entry, nulls == 1 ? EXCEPT(WITH_NULL_FLAGS) : ALL_RELEASES, "a `z` or `o` flag",
          "needs LLVM 23, and cannot stand beside another");
  const Str digits = str_split(&(Str){head.data, head.size}, '(');
  const uint64_t space = digits.size ? read_address_space(entry, digits) : 0;
  if (flagged)
    fault(entry, space ? EXCEPT(WITH_POINTER_FLAGS) : ALL_RELEASES, "a `u` or `e` flag",
          "needs LLVM 22 and an address space other than 0");
  if (digits.size < head.size)
    check_space_name(entry, str_after(head, digits.size), names);
  const uint64_t size = take_size(entry, "the pointer size");
  take_alignments(entry, 'p');
  if (entry->has_field && take_size(entry, "the index size") > size)
    fault(entry, SINCE(18), "the index size", "is above the pointer size");
}

static void check_type_entry(LayoutEntry *entry, char letter) {
  if (str_is(entry->text, "ve")) {
    fault(entry, UNTIL(22), "the alignment of vectors as their elements", "needs LLVM 23");
    return;
  }
  const Str field = take_field(entry);
  const uint64_t size = field.size ? read_number(entry, field, "the size") : 0;
  if (letter == 'a' && size)
    fault(entry, ALL_RELEASES, "the size", "must be left out");
  if (letter != 'a' && (!size || size > ADDRESS_SPACE_LIMIT))
    fault(entry, size ? ALL_RELEASES : WITH_STRICT_LAYOUT, "the size", "must be from 1 to 16777215");
  if (take_alignments(entry, letter) != 8 && letter == 'i' && size == 8)
    fault(entry, SINCE(16), "the ABI alignment", "of i8 must be 8");
}

static void check_native_entry(LayoutEntry *entry) {
  const bool non_integral = str_consume(&entry->fields, STR("i:"));
  do
    take_size(entry, non_integral ? "a non-integral address space" : "a native integer width");
  while (entry->has_field);
}

static void check_mangling_entry(LayoutEntry *entry) {
  const Str mode = entry->fields;
  if (mode.size != 2 || mode.data[0] != ':' || !mode.data[1] || !strchr("aelmowx", mode.data[1]))
    fault(entry, ALL_RELEASES, "the mangling", "must be one of m:a, m:e, m:l, m:m, m:o, m:w and m:x");
  else if (mode.data[1] == 'a' || mode.data[1] == 'l')
    note_old_limit(entry->code, mode.data[1] == 'a' ? SINCE(11) : SINCE(14), "this mangling");
}

static void check_entry(LayoutEntry *entry, HashMap *names) {
  const char letter = entry->text.data[0];
  if (letter == 'F')
    note_old_limit(entry->code, WITH_FUNCTION_ALIGNMENT, "`F` in the data layout");
  if (letter == 'G')
    note_old_limit(entry->code, WITH_GLOBALS_SPACE, "`G` in the data layout");
  switch (letter) {
  case 's': break; // obsolete, and ignored
  case 'e':
  case 'E': entry->has_field = entry->fields.size; break;
  case 'm': check_mangling_entry(entry); break;
  case 'n': check_native_entry(entry); break;
  case 'p': check_pointer_entry(entry, names); break;
  case 'a':
  case 'f':
  case 'i':
  case 'v': check_type_entry(entry, letter); break;
  case 'A':
  case 'G':
  case 'P': read_address_space(entry, take_field(entry)); break;
  case 'S': take_alignment(entry, "the stack alignment", WITH_STRICT_LAYOUT, WITH_STRICT_LAYOUT); break;
  case 'F':
    if (!str_consume(&entry->fields, STR("i")) && !str_consume(&entry->fields, STR("n")))
      fault(entry, ALL_RELEASES, "the second letter", "must be `i` or `n`");
    take_alignment(entry, "the function pointer alignment", WITH_STRICT_LAYOUT, WITH_STRICT_LAYOUT);
    break;
  default: fault(entry, ALL_RELEASES, "the first letter", "is not one that a data layout has"); break;
  }
  if (entry->has_field)
    fault(entry, entry->fields.size ? WITH_STRICT_LAYOUT : ALL_RELEASES, "there is more",
          "than such an entry takes");
}

void check_data_layout(CodeState *code) {
  code->site = site_at(code->module->data_layout_pos);
  HashMap names = {0};
  bool has_empty_entry = str_ends_with(code->module->data_layout, STR("-"));
  for (Str rest = code->module->data_layout; rest.size;) {
    const Str text = str_split(&rest, '-');
    if (text.size)
      check_entry(&(LayoutEntry){.code = code, .text = text, .fields = str_after(text, 1)}, &names);
    has_empty_entry |= !text.size;
  }
  if (has_empty_entry)
    refuse(code, RULE_DATA_LAYOUT, ALL_RELEASES, "the data layout has an empty entry: a `-` too many");
}
