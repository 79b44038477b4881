// The opcodes, flags and predicates that instructions and constant expressions share.
#include "bitcode/read/decoder.h"

enum { CLASS_COUNT = CLASS_DEBUG_RECORD + 1, CODES_PER_CLASS = 16 };

// Classes without numbers of their own all have 0, so each opcode of theirs gets a spare row.
#define HAS_NUMBERS(class) ((class) >= CLASS_UNARY && (class) <= CLASS_CAST)

static const uint8_t opcodes_by_number[CLASS_COUNT * CODES_PER_CLASS + OPCODE_COUNT] = {
#define OPCODE(id, keyword, class, flags, code, releases, constant_releases)                                 \
  [HAS_NUMBERS(CLASS_##class) ? CLASS_##class * CODES_PER_CLASS + (code)                                     \
                              : CLASS_COUNT * CODES_PER_CLASS + OP_##id] = OP_##id,
#include "lang/opcodes.def"
};

Opcode decode_opcode(Decoder *d, OpcodeClass class, uint64_t number) {
  const Opcode opcode = number < CODES_PER_CLASS
                            ? (Opcode)opcodes_by_number[(size_t) class * CODES_PER_CLASS + number]
                            : OP_NONE;
  if (UNLIKELY(!opcode))
    bits_fail_unknown(&d->in, class == CLASS_CAST ? "cast" : "operator", number);
  note_construct(d, opcode_info[opcode].releases, opcode_info[opcode].keyword);
  return opcode;
}

Opcode decode_binary_opcode(Decoder *d, TypeId type, uint64_t number) {
  const bool is_float = type_is_float(type_scalar(d->module, type));
  return decode_opcode(d, is_float ? CLASS_FLOAT_BINARY : CLASS_INT_BINARY, number);
}

static uint64_t flag_mask(Opcode opcode, FlagBit bit) {
  if (opcode == OP_UITOFP && bit != FLAG_BIT_NNEG)
    return 2U << flag_info[bit].code;
  return opcode == OP_GETELEMENTPTR && bit == FLAG_BIT_NUW ? GEP_IS_NUW : 1U << flag_info[bit].code;
}

static uint32_t flags_of(Decoder *d, Opcode opcode, uint64_t field) {
  if (!field)
    return 0;
  if (opcode == OP_GETELEMENTPTR && (field | GEP_IS_NUSW) == (GEP_IS_INBOUNDS | GEP_IS_NUSW))
    return FLAG_INBOUNDS;
  const uint32_t possible = opcode_flags(opcode, ALL_RELEASES);
  uint32_t flags = 0;
  if ((possible & FLAGS_FAST) && opcode != OP_UITOFP && (field & FAST_MATH_ALL_OLD)) {
    flags = FLAGS_FAST;
    field &= ~(uint64_t)FAST_MATH_ALL_OLD;
  }
  for (uint32_t rest = possible; rest; rest &= rest - 1) {
    const FlagBit bit = (FlagBit)lowest_bit(rest);
    if (!(field & flag_mask(opcode, bit)))
      continue;
    field &= ~flag_mask(opcode, bit);
    flags |= 1U << bit;
    if (!(opcode_info[opcode].flags >> bit & 1))
      note_construct(d, opcode_flag_releases(opcode, 1U << bit), flag_info[bit].keyword);
  }
  if (field)
    bits_fail(&d->in, "`%s` has an unknown flag, bit %u", opcode_info[opcode].keyword, lowest_bit(field));
  return flags & FLAG_INBOUNDS ? flags & ~(uint32_t)FLAG_NUSW : flags;
}

uint32_t decode_new_flags(Decoder *d, Opcode opcode, uint64_t field) {
  const uint32_t flags = flags_of(d, opcode, field);
  if (flags != FLAG_INBOUNDS) // which is quick, and would push out the others
    d->known_flags[opcode] = (KnownFlags){(uint32_t)field, flags};
  return flags;
}

Opcode decode_predicate(const Decoder *d, uint64_t predicate) {
  if (predicate >= ICMP_EQ && predicate <= ICMP_SLE)
    return OP_ICMP;
  if (predicate > FCMP_TRUE)
    bits_fail_unknown(&d->in, "predicate", predicate);
  return OP_FCMP;
}
