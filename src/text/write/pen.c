#include "text/write/pen.h"

char *make_room(Printer *p, char *pen) {
  put_pen_down(p, pen);
  return take_pen(p);
}

char *write_large_number(Printer *p, char *pen, uint64_t n) {
  return WITHOUT_PEN(p, pen, print_number(p, n));
}

char *write_other_type(Printer *p, char *pen, TypeId type) {
  return WITHOUT_PEN(p, pen, print_type(p, type));
}

char *write_other_value(Printer *p, char *pen, ValueId value) {
  return WITHOUT_PEN(p, pen, print_value(p, value));
}

char *write_other_typed_value(Printer *p, char *pen, ValueId value) {
  return WITHOUT_PEN(p, pen, print_typed_value(p, value));
}

char *write_other_metadata(Printer *p, char *pen, MdId md) {
  return WITHOUT_PEN(p, pen, print_metadata(p, md));
}

char *write_other_attributes(Printer *p, char *pen, AttrSetId set) {
  const Str known = memo_text(p, &p->attr_sets, set);
  if (LIKELY(known.size && known.size <= SNIPPET_SIZE && has_room(p, pen)))
    return write_padded(pen, known.data, known.size);
  return WITHOUT_PEN(p, pen, print_attributes(p, set));
}

char *write_keyword(Printer *p, char *pen, KeywordGroup group, uint64_t value) {
  const Keyword *const word = find_keyword(p, group, value);
  if (UNLIKELY(!word))
    return write_number(p, pen, value);
  pen = keep_room(p, pen);
  memcpy(pen, word->text, sizeof word->text);
  return pen + word->length;
}

char *write_flags(Printer *p, char *pen, uint32_t flags) {
  if ((flags & FLAGS_FAST) == FLAGS_FAST) {
    pen = write_text(keep_room(p, pen), " fast");
    flags &= ~(uint32_t)FLAGS_FAST;
  }
  for (flags &= FLAGS_WITH_KEYWORD; flags; flags &= flags - 1) {
    const FlagInfo *const flag = &flag_info[lowest_bit(flags)];
    pen = write_text(keep_room(p, pen), " ");
    memcpy(pen, flag, sizeof *flag);
    pen += flag->length;
  }
  return pen;
}
