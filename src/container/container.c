#include "container/container.h"

PayloadArray container_unwrap(Arena *arena, Str file, bool (*is_binary_ir)(Str bytes)) {
  PayloadArray payloads = {0};
  ARRAY_PUSH(arena, &payloads, (Payload){.bytes = file, .is_text = !is_binary_ir(file), .container = ""});
  return payloads;
}
