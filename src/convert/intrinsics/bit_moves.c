// llvm.pext, which gathers the bits that a mask selects at the low end, and llvm.pdep, which undoes that.
#include "convert/intrinsics/intrinsics.h"

#include "convert/properties.h"

enum { STAGE_LIMIT = 24 }; // enough for the widest integer

static ValueId combine(const CallEdit *edit, Opcode opcode, ValueId left, ValueId right) {
  return rewrite_binary(edit->rewriter, opcode, left, right);
}

static ValueId shift(const CallEdit *edit, Opcode opcode, ValueId value, int64_t distance) {
  return combine(edit, opcode, value, edit_integer(edit, edit->call->type, distance));
}

// The bits of `others`, but those of `chosen` where the mask is set.
static ValueId blend(const CallEdit *edit, ValueId mask, ValueId chosen, ValueId others) {
  return combine(edit, OP_XOR, others, combine(edit, OP_AND, combine(edit, OP_XOR, chosen, others), mask));
}

// A selected bit moves down by the number of gaps below it. `movers[n]` gets the bits that move by 2^n, at
// the places that they have by then. Returns the number of such stages.
static uint32_t plan_stages(const CallEdit *edit, ValueId mask, ValueId *movers) {
  const int64_t width = (int64_t)type_primitive_bits(edit->module, edit_first_element(edit));
  ValueId gaps = combine(edit, OP_XOR, mask, edit_integer(edit, edit->call->type, -1));
  uint32_t stage = 0;
  for (; 1 << stage < width; stage++) {
    ValueId odd = gaps; // whether the number of gaps up to each place is
    for (int64_t distance = 1; distance < width; distance *= 2)
      odd = combine(edit, OP_XOR, odd, shift(edit, OP_SHL, odd, distance));
    movers[stage] = combine(edit, OP_AND, odd, mask);
    if (2 << stage >= width)
      continue;
    mask = combine(edit, OP_OR, combine(edit, OP_XOR, mask, movers[stage]),
                   shift(edit, OP_LSHR, movers[stage], 1 << stage));
    gaps = combine(edit, OP_XOR, gaps, combine(edit, OP_AND, gaps, odd)); // every second one stays
  }
  return stage;
}

static ValueId move_bits(const CallEdit *edit, bool gathers) {
  const ValueId mask = edit->arguments[1];
  ValueId movers[STAGE_LIMIT];
  const uint32_t stages = plan_stages(edit, mask, movers);
  ValueId bits = gathers ? combine(edit, OP_AND, edit->arguments[0], mask) : edit->arguments[0];
  for (uint32_t stage = 0; gathers && stage < stages; stage++) {
    const ValueId moving = combine(edit, OP_AND, bits, movers[stage]);
    bits =
        combine(edit, OP_OR, combine(edit, OP_XOR, bits, moving), shift(edit, OP_LSHR, moving, 1 << stage));
  }
  for (uint32_t stage = stages; !gathers && stage-- > 0;)
    bits = blend(edit, movers[stage], shift(edit, OP_SHL, bits, 1 << stage), bits);
  return gathers ? bits : combine(edit, OP_AND, bits, mask);
}

static bool has_bmi2(const CallEdit *edit) {
  const AttrList *const attrs =
      attr_list_at(edit->module, global_at(edit->module, edit->body->function)->attrs);
  const Str features = string_in(edit->conversion, attr_list_slot(attrs, SLOT_FUNCTION), FEATURES);
  return feature_sign(features, STR("bmi2")) == '+';
}

bool expand_bit_move(CallEdit *edit) {
  static const char instructions[2][2][24] = {{"llvm.x86.bmi.pdep.32", "llvm.x86.bmi.pdep.64"},
                                              {"llvm.x86.bmi.pext.32", "llvm.x86.bmi.pext.64"}};
  const bool gathers = str_is(edit->stem, "pext");
  const TypeId type = edit->call->type;
  if ((type == TY_I32 || type == TY_I64) && is_for(edit->conversion, type == TY_I64 ? ON_X86_64 : ON_X86) &&
      has_bmi2(edit))
    return edit_replace(edit,
                        edit_call(edit, instructions[gathers][type == TY_I64], type, edit->arguments, 2));
  return edit_replace(edit, move_bits(edit, gathers));
}
