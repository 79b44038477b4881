#include "driver/input.h"

#include "bitcode/reader.h"
#include "bytecode/bytecode.h"

static bool is_binary_ir(Str bytes) {
  return str_starts_with(bytes, BITCODE_MAGIC) || bytecode_recognise(bytes);
}

static void add_units(irk_input *input, const Payload *payload) {
  Unit unit = {.payload = *payload, .format = FORMAT_TEXT};
  if (!payload->is_text)
    unit.format = bytecode_recognise(payload->bytes) ? FORMAT_BYTECODE : FORMAT_BITCODE;
  const bool may_be_several = unit.format == FORMAT_BITCODE && !payload->problem;
  const uint32_t count = may_be_several ? bitcode_count_modules(payload->bytes) : 1;
  for (; unit.index < count; unit.index++)
    ARRAY_PUSH(&input->arena, &input->units, unit);
}

void input_find_units(irk_input *input) {
  if (input->file.too_large) {
    add_units(input, &(Payload){.bytes = STR(""), .is_text = true, .container = ""});
    return;
  }
  const PayloadArray payloads = container_unwrap(&input->arena, input->file.bytes, is_binary_ir);
  for (uint32_t i = 0; i < payloads.count; i++)
    add_units(input, &payloads.items[i]);
}
