// Going down through containers, and saying why a file yields no IR.
#include "container/unwrap.h"

#include "support/buffer.h"

Str box_slice(Box *box, uint64_t offset, uint64_t size) {
  if (offset <= box->bytes.size && size <= box->bytes.size - offset)
    return (Str){box->bytes.data + offset, (size_t)size};
  box->damaged = true;
  return STR("");
}

uint64_t box_number(Box *box, uint64_t offset, uint32_t size) {
  const Str field = box_slice(box, offset, size);
  const uint64_t number = load_le(field.data, field.size);
  return box->big_endian ? __builtin_bswap64(number) >> (64 - 8 * size) : number;
}

Str box_name(Box *box, uint64_t offset, uint64_t longest) {
  Str field = box_slice(box, offset, min_u64(longest, box->bytes.size - min_u64(offset, box->bytes.size)));
  return str_split(&field, '\0');
}

Str join_names(Arena *arena, Str first, const char *between, Str second) {
  Buffer text = {.arena = arena};
  put_str(&text, first);
  put_text(&text, first.size && second.size ? between : "");
  put_str(&text, second);
  return (Str){buffer_text(&text), text.size};
}

static const char *join(Arena *arena, const char *first, const char *between, const char *second) {
  return join_names(arena, str_of(first), between, str_of(second)).data;
}

static Payload *add_payload(const Box *box, Str bytes, const char *problem) {
  const Payload payload = {
      .bytes = bytes, .member = box->member, .label = box->label, .container = box->path, .problem = problem};
  ARRAY_PUSH(box->search->arena, &box->search->found, payload);
  return &ARRAY_LAST(&box->search->found);
}

void box_add_problem(Box *box, const char *problem) { add_payload(box, STR(""), problem); }

static void add_complaint(Box *box, const char *kind, const char *complaint) {
  Arena *const arena = box->search->arena;
  box_add_problem(box, join(arena, join(arena, "this", " ", kind), " ", complaint));
}

static void add_paths(Box *box) {
  add_payload(box, STR(""),
              "this object from wllvm or gllvm has only the paths of its bitcode files; `extract-bc` "
              "or `get-bc` links those")
      ->bitcode_paths = box->bitcode_paths;
}

// The magic number, and the start of a first block: an identification or a module.
static bool starts_like_bitcode(Str bytes) {
  return str_starts_with(bytes, STR("BC\xC0\xDE\x35\x14\0\0")) ||
         str_starts_with(bytes, STR("BC\xC0\xDE\x21\x0C\0\0"));
}

// A file may hold bitcode in some way of its own, and must not be said to have none.
static const char *advice_for(const Search *search, Str file, const char *otherwise) {
  for (size_t at = 0; at < file.size; at++) {
    if (file.data[at] != 'B' || !starts_like_bitcode(str_after(file, at)))
      continue;
    Buffer text = {.arena = search->arena};
    put_text(&text, "seems to have bitcode at byte ");
    put_unsigned(&text, at);
    put_text(&text, ", but not in a section or member that irkit opens");
    return buffer_text(&text);
  }
  return search->advice ? search->advice : otherwise;
}

static void open_box(const Box *outer, const ContainerKind *kind, Str bytes) {
  Search *const search = outer->search;
  Box box = {.search = search,
             .bytes = bytes,
             .member = outer->member,
             .label = outer->label,
             .depth = outer->depth + 1};
  box.path = join(search->arena, outer->path, ", ", kind->name);
  const uint32_t found_before = search->found.count;
  if (box.depth == DEPTH_LIMIT)
    add_complaint(&box, kind->name, "lies inside too many other containers");
  else if (kind->unwrap)
    kind->unwrap(&box);
  else if (outer->depth)
    search->advice =
        join(search->arena, join(search->arena, "has no bitcode that irkit reads: its", " ", kind->name), " ",
             kind->advice);
  if (box.damaged)
    add_complaint(&box, kind->name, "is damaged or cut short");
  if (box.bitcode_paths.size && search->found.count == found_before)
    add_paths(&box);
  if (!outer->depth && search->found.count == found_before)
    add_complaint(&box, kind->name, advice_for(search, bytes, kind->advice));
}

// Returns whether the bytes are of a kind that can hold IR.
static bool open_part(Box *box, Str bytes) {
  uint64_t *const room = &box->search->room[box->depth];
  box->damaged |= bytes.size > *room;
  if (box->damaged)
    return true;
  *room -= bytes.size;
  if (box->search->how->is_binary_ir(bytes)) {
    add_payload(box, bytes, NULL);
    return true;
  }
  const ContainerKind *const kind = container_kind(bytes);
  if (kind)
    open_box(box, kind, bytes);
  return kind && (kind->unwrap || !box->depth);
}

Box box_variant(const Box *box, Str name) {
  enum { LONGEST_LABEL = 4096 }; // each part within has a copy
  Box variant = *box;
  name.size = min_u64(name.size, LONGEST_LABEL);
  variant.member = box->member.size ? box->member : name;
  variant.label = box->label.size ? join_names(box->search->arena, box->label, ": ", name) : name;
  return variant;
}

void box_open_variant(Box *box, Str bytes, Str name) {
  Box variant = box_variant(box, name);
  open_part(&variant, bytes);
  box->damaged = variant.damaged;
}

// rustc wraps the metadata of a crate in an object without code.
void box_open_member(Box *box, Str bytes, Str name) {
  Search *const search = box->search;
  const uint32_t found_before = search->found.count;
  Box member = box_variant(box, name);
  member.member = name;
  const bool may_be_code =
      open_part(&member, bytes) || container_kind(bytes) || str_ends_with(name, STR(".ll"));
  const bool is_native = may_be_code && search->found.count == found_before;
  if (is_native && !str_starts_with(name, STR("lib.rmeta")) && !search->native.count++)
    search->native.first = name;
  box->damaged = member.damaged;
}

void box_add_text(Box *box, Str text, Str name) {
  const Box variant = box_variant(box, name);
  add_payload(&variant, text, NULL)->is_text = true;
}

void box_open_bitcode(Box *box, Str bytes) {
  if (open_part(box, bytes))
    return;
  box_add_problem(box, bytes.size <= 1
                           ? "there is only a marker in place of the bitcode; compile with "
                             "-fembed-bitcode=all"
                           : "the part of this file that should hold bitcode holds something else");
}

static void open_plain_file(Box *top, Str file) {
  const Payload text = decode_text(top->search->arena, file);
  Str bundle = text.bytes;
  str_consume(&bundle, STR("\r"));
  if (!text.problem && str_starts_with(bundle, STR(TEXT_BUNDLE_START)))
    open_box(top, container_kind(bundle), bundle);
  else if (text.problem || !is_binary(text.bytes))
    ARRAY_PUSH(top->search->arena, &top->search->found, text);
  else if (str_starts_with(text.bytes, STR("BC")) ||
           str_starts_with(text.bytes, STR("\xC3\x9E\xC3\x80\x17\x0B")) ||
           str_starts_with(text.bytes, STR("\xEF\xBF\xBD\xEF\xBF\xBD\x17\x0B")))
    add_complaint(top, "bitcode", "was ruined by being re-encoded as text; copy it anew as a binary file");
  else
    add_complaint(top, "binary file", advice_for(top->search, file, "is of no kind that irkit knows"));
}

bool container_recognise(Str start) { return container_kind(start) && container_kind(start)->unwrap; }

PayloadArray container_unwrap(Arena *arena, Str file, const Unwrapping *how) {
  Search search = {.arena = arena, .how = how};
  for (uint32_t depth = 0; depth < DEPTH_LIMIT; depth++)
    search.room[depth] = file.size;
  Box top = {.search = &search, .path = ""};
  if (!open_part(&top, file))
    open_plain_file(&top, file);
  search.found.items[0].beside = search.native;
  return search.found;
}
