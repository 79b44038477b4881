// Archives as `ar` writes them, in the GNU, BSD and Windows dialects. A Rust .rlib is one too.
#include "container/unwrap.h"

// A member's header is text, each field padded with blanks.
enum { MAGIC_SIZE = 8, NAME_SIZE = 16, SIZE_AT = 48, SIZE_SIZE = 10, END_AT = 58, HEADER_SIZE = 60 };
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

void unwrap_archive(Box *box) {
  Str long_names = STR("");
  for (uint64_t at = MAGIC_SIZE; at < box->bytes.size && !box->damaged;) {
    uint64_t size = 0;
    box->damaged |= !str_is(box_slice(box, at + END_AT, HEADER_SIZE - END_AT), "`\n") ||
                    !str_to_u64(trim_end(box_slice(box, at + SIZE_AT, SIZE_SIZE), ' '), &size);
    const Str field = trim_end(box_slice(box, at, NAME_SIZE), ' ');
    Str data = box_slice(box, at + HEADER_SIZE, size);
    if (str_is(field, "//"))
      long_names = data;
    const Str name = member_name(box, field, long_names, &data);
    if (!is_index(name))
      box_open_member(box, data, name);
    at = round_up(at + HEADER_SIZE + size, 2);
  }
}
