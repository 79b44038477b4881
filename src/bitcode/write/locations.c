// Writes what follows an instruction's record: its location, and the debug records that stand before it.
#include "bitcode/write/encoder.h"

#include "ir/node_slots.h"

bool encode_location(Encoder *encoder, const Inst *inst, MdId *last) {
  BitWriter *const out = &encoder->out;
  if (inst->location == *last) {
    end_record_as(out, ABBREV_LOCATION_AGAIN);
    return true;
  }
  const Node *const location = plain_location(encoder->module, encoder->body, inst);
  if (!location)
    return false;
  *last = inst->location;
  const uint64_t fields[] = {
      node_word(location, SLOT_OF_LOCATION_LINE),
      node_word(location, SLOT_OF_LOCATION_COLUMN),
      *md_number_slot(&encoder->numbers, node_operand(location, SLOT_OF_LOCATION_SCOPE)),
      *md_number_slot(&encoder->numbers, node_operand(location, SLOT_OF_LOCATION_INLINED_AT)),
      node_word(location, SLOT_OF_LOCATION_IS_IMPLICIT_CODE),
      (uint64_t)node_word(location, SLOT_OF_LOCATION_ATOM_GROUP + 1) << 32 |
          node_word(location, SLOT_OF_LOCATION_ATOM_GROUP),
      node_word(location, SLOT_OF_LOCATION_ATOM_RANK)};
  if (location->size <= SLOT_OF_LOCATION_IS_IMPLICIT_CODE) {
    if (node_operand(location, SLOT_OF_LOCATION_INLINED_AT))
      emit_record_as(out, ABBREV_INLINED_LOCATION, fields);
    else
      emit_record_as(out, ABBREV_LOCATION, fields);
  } else if (writes_for(encoder, field_of(NODE_LOCATION, FIELD_ATOM_GROUP)->releases)) {
    emit_record_as(out, ABBREV_ATOM_LOCATION, fields);
  } else {
    ARRAY_APPEND(out->arena, &out->fields, fields, (uint32_t)abbrevs[ABBREV_LOCATION].count);
    end_record(out, FUNCTION_CODE_LOCATION);
  }
  return true;
}

static void add_all_metadata(Encoder *encoder, const ValueId *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_metadata(encoder, operand_as_md(operands[i]));
}

void encode_debug_record(Encoder *encoder, const Inst *record) {
  enum { VALUE, VARIABLE, EXPRESSION, ASSIGN_ID, ADDRESS, ADDRESS_EXPRESSION };
  BitWriter *const out = &encoder->out;
  const ValueId *const operands = inst_operands(encoder->body, record);
  add_metadata(encoder, record->location);
  if (record->opcode == OP_DBG_LABEL) {
    add_all_metadata(encoder, operands, 1);
    end_record(out, FUNCTION_CODE_DBG_LABEL);
    return;
  }
  add_all_metadata(encoder, operands + VARIABLE, 2);
  if (is_simple_dbg_value(encoder->body, record)) {
    add_field(out, encoder->next_value -
                       *number_slot(&encoder->numbers, md_unwrap(operand_as_md(operands[VALUE]))));
    end_record_as(out, ABBREV_DBG_SIMPLE_VALUE);
    return;
  }
  add_all_metadata(encoder, operands + VALUE, 1);
  switch (record->opcode) {
  case OP_DBG_VALUE: end_record_as(out, ABBREV_DBG_VALUE); break;
  case OP_DBG_DECLARE: end_record_as(out, ABBREV_DBG_DECLARE); break;
  case OP_DBG_DECLARE_VALUE: end_record(out, FUNCTION_CODE_DBG_DECLARE_VALUE); break;
  default:
    add_all_metadata(encoder, operands + ASSIGN_ID, 1);
    add_all_metadata(encoder, operands + ADDRESS_EXPRESSION, 1);
    add_all_metadata(encoder, operands + ADDRESS, 1);
    end_record(out, FUNCTION_CODE_DBG_ASSIGN);
  }
}
