// The names of a function's arguments, instructions and blocks, and the order of its blocks' uses.
#include "bitcode/read/decoder.h"

enum { BITS_PER_NAME = 48, TEXT_FIELD = 2 };

// False if another value has it.
static bool claim_name(Decoder *d, LocalName name, Str text) {
  hash_index_reserve(d->arena, &d->names, bits_left(&d->in) / BITS_PER_NAME);
  const uint32_t hash = hash_padded(text);
  HashSlot *slot = NULL;
  for (uint32_t at = hash; (slot = hash_index_probe(&d->names, hash, &at))->item;) {
    if (str_equal(name_text(d->body, (LocalName)slot->item), text))
      return false;
  }
  hash_index_fill(&d->names, slot, hash, name);
  return true;
}

// As in LLVM, a name that is taken gets a number.
static COLD LocalName numbered_name(Decoder *d, Str wanted, uint32_t *counter) {
  Buffer text = {.arena = d->arena};
  put_str(&text, wanted);
  for (;; text.size = wanted.size) {
    findings_spend(d->in.findings, wanted.size);
    put_unsigned(&text, ++*counter);
    memset(buffer_reserve(&text, INPUT_PADDING), 0, INPUT_PADDING);
    const LocalName name = body_add_name(d->body, buffer_str(&text));
    if (claim_name(d, name, buffer_str(&text)))
      return name;
  }
}

static ValueId take_named_value(Decoder *d) {
  if (d->in.code == NAME_CODE_BLOCK)
    return value_make(VALUE_BLOCK, check_index(d, take(d), d->body->blocks.count, "block"));
  if (d->in.code != NAME_CODE_VALUE)
    fail_unknown_record(d);
  const ValueId value = defined_value(d, take(d)).id;
  if (value_is_constant(value))
    bits_fail(&d->in, "a function gives a name to %V", value);
  return value;
}

static ALWAYS_INLINE void name_value(Decoder *d, uint32_t *counter) {
  const ValueId value = take_named_value(d);
  const Str text = take_text(d);
  if (!d->in.blob_is_char6 && str_has(text, '\0'))
    bits_fail(&d->in, "the name of a value has a NUL in it");
  const LocalName name = body_add_padded_name(d->body, text);
  body_set_name(d->body, value, !name || claim_name(d, name, text) ? name : numbered_name(d, text, counter));
}

void decode_local_name(Decoder *d, uint32_t *counter) { name_value(d, counter); }

void decode_local_names(Decoder *d, BlockSpan block) {
  if (d->module->discard_value_names)
    return;
  const BlockFrame outer = bits_enter(&d->in, block);
  d->in.frame.text_field = TEXT_FIELD;
  for (uint32_t counter = 0; bits_next_record(&d->in);)
    name_value(d, &counter);
  bits_leave(&d->in, &outer);
}

// The record has a place for each use, and then the block.
static void use_order(Decoder *d) {
  Body *const body = d->body;
  if (fields_left(d) < 3)
    fail_short_record(d);
  const uint32_t block = check_index(d, *--d->in.end, body->blocks.count, "block");
  const UseOrder order = {block, body->use_places.count, fields_left(d)};
  d->words.count = 0;
  ARRAY_RESERVE(d->arena, &d->words, order.count);
  uint32_t *const seen = memset(d->words.items, 0, order.count * sizeof(uint32_t));
  while (fields_left(d)) {
    const uint64_t place = take(d);
    if (place >= order.count || seen[place]++)
      bits_fail(&d->in, "the order of a block's uses is no permutation");
    ARRAY_PUSH(body->arena, &body->use_places, (uint32_t)place);
  }
  ARRAY_PUSH(body->arena, &body->use_orders, order);
}

void decode_use_lists(Decoder *d, BlockSpan block) {
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code == USE_LIST_CODE_BLOCK)
      use_order(d);
    else if (d->in.code != USE_LIST_CODE_VALUE)
      fail_unknown_record(d);
  }
  bits_leave(&d->in, &outer);
}
