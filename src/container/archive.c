// Archives as `ar` writes them, in the GNU, BSD, Windows and AIX dialects. A Rust .rlib is one too.
#include "container/archive.h"

enum { LONGEST_NAME = 4096 };

static Str trim_end(Str text, char padding) {
  while (text.size && text.data[text.size - 1] == padding)
    text.size--;
  return text;
}

// BSD puts a long name at the start of the data; the others put it into the member called `//`.
static Str member_name(Box *box, Str field, Str long_names, Str *data) {
  uint64_t number = 0;
  Str digits = field;
  if (str_consume(&digits, STR("#1/")) && str_to_u64(digits, &number)) {
    box->damaged |= number > data->size;
    Str name = {data->data, (size_t)min_u64(number, data->size)};
    *data = str_after(*data, name.size);
    return str_split(&name, '\0');
  }
  if (str_consume(&digits, STR("/")) && str_to_u64(digits, &number)) {
    box->damaged |= number >= long_names.size;
    Str rest = str_after(long_names, (size_t)min_u64(number, long_names.size));
    rest.size = min_u64(rest.size, LONGEST_NAME);
    Str line = str_split(&rest, '\n');
    field = str_split(&line, '\0');
  }
  return trim_end(field, '/');
}

static bool is_index(Str name) {
  return !name.size || str_is(name, "/SYM64") || str_starts_with(name, STR("__.SYMDEF"));
}

static uint64_t decimal_at(Box *box, uint64_t at, uint64_t size) {
  uint64_t number = 0;
  box->damaged |= !str_to_u64(trim_end(box_slice(box, at, size), ' '), &number);
  return number;
}

// Returns the size of the member.
static uint64_t read_header(Box *box, uint64_t at, Str *name_field) {
  box->damaged |= !str_is(box_slice(box, at + END_AT, HEADER_SIZE - END_AT), "`\n");
  *name_field = trim_end(box_slice(box, at, NAME_SIZE), ' ');
  return decimal_at(box, at + SIZE_AT, SIZE_SIZE);
}

ArchiveMember read_member(Box *box, uint64_t at, Str *long_names) {
  ArchiveMember member;
  const uint64_t size = read_header(box, at, &member.field);
  member.data = box_slice(box, at + HEADER_SIZE, size);
  if (str_is(member.field, "//"))
    *long_names = member.data;
  member.name = member_name(box, member.field, *long_names, &member.data);
  member.is_index = is_index(member.name);
  member.next = round_up(at + HEADER_SIZE + size, 2);
  return member;
}

// All of them, or only the one whose header is at `wanted`.
static void open_members(Box *box, uint64_t wanted) {
  Str long_names = STR("");
  for (uint64_t at = MAGIC_SIZE; at < box->bytes.size && !box->damaged && (!wanted || at <= wanted);) {
    const ArchiveMember member = read_member(box, at, &long_names);
    if (!member.is_index && (!wanted || at == wanted))
      box_open_member(box, member.data, member.name);
    at = member.is_index ? member.next : max_u64(member.next, wanted);
  }
}

void unwrap_archive(Box *box) { open_members(box, 0); }

// A member of an ordinary archive is named by that archive, and by its `origin` in there.
static void open_thin_member(Box *box, Str path, uint64_t origin) {
  Search *const search = box->search;
  Box outside = *box;
  const int error = search->how->load_member(search->how->context, path, &outside.bytes);
  if (error) {
    Box member = box_variant(box, path);
    box_add_problem(&member, join_names(search->arena, STR("cannot read this member of a thin archive"), ": ",
                                        str_of(strerror(error)))
                                 .data);
    return;
  }
  for (uint32_t depth = box->depth; depth < DEPTH_LIMIT; depth++)
    search->room[depth] = outside.bytes.size;
  if (origin)
    open_members(&outside, origin);
  else
    box_open_member(&outside, outside.bytes, path);
  box->damaged = outside.damaged;
}

// After the number of a long name may come an origin, and what GNU ar has left of a short name.
static Str take_thin_name(Str *field) {
  const Str whole = *field;
  if (str_consume(field, STR("/")) && str_take_digits(field).size)
    return str_between(whole.data, field->data);
  *field = STR("");
  return whole;
}

// It holds only its indexes. The other members are files, named from where the archive is.
void unwrap_thin_archive(Box *box) {
  if (!box->search->how->load_member || box->depth > 1) {
    box_add_problem(box, "this thin archive only names its members, so it must be given by its own path");
    return;
  }
  Str long_names = STR("");
  for (uint64_t at = MAGIC_SIZE; at < box->bytes.size && !box->damaged; at += HEADER_SIZE) {
    Str place;
    const uint64_t size = read_header(box, at, &place);
    const Str field = take_thin_name(&place);
    uint64_t origin = 0;
    const bool has_origin = str_consume(&place, STR(":")) && str_to_u64(str_take_digits(&place), &origin);
    const Str name = member_name(box, field, long_names, &(Str){"", 0});
    if (str_is(field, "//"))
      long_names = box_slice(box, at + HEADER_SIZE, size);
    if (is_index(name))
      at += round_up(box_slice(box, at + HEADER_SIZE, size).size, 2);
    else if (!box->damaged)
      open_thin_member(box, name, has_origin ? origin : 0);
  }
}

// Its members form a list, in any order. A header ends in the name, padding to an even size, and two bytes.
void unwrap_aix_archive(Box *box) {
  enum { FIRST_AT = 68, LAST_AT = 88, WIDTH = 20, NEXT_AT = 20, NAME_SIZE_AT = 108, NAME_AT = 112 };
  const uint64_t last = decimal_at(box, LAST_AT, WIDTH);
  uint64_t unread = box->bytes.size;
  for (uint64_t at = decimal_at(box, FIRST_AT, WIDTH); at && !box->damaged;) {
    const Str name = box_slice(box, at + NAME_AT, decimal_at(box, at + NAME_SIZE_AT, NAME_AT - NAME_SIZE_AT));
    box->damaged |= unread < NAME_AT + name.size; // the list runs in a circle
    unread -= NAME_AT + name.size;
    box_open_member(
        box, box_slice(box, at + NAME_AT + round_up(name.size, 2) + 2, decimal_at(box, at, WIDTH)), name);
    at = at == last ? 0 : decimal_at(box, at + NEXT_AT, WIDTH);
  }
}
