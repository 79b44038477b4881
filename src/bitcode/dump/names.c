#include "bitcode/dump/names.h"

#include "bitcode/llvm2/llvm2.h"
#include "ir/node.h"
#include "ir/type.h"

enum { NAME_SIZE = 48, MOST_BLOCKS = 3 };

static const char block_names[BLOCK_ID_COUNT][NAME_SIZE] = {
#define BLOCK(id, number, name, words) [id] = {name},
#include "bitcode/codes.def"
};

// A row without a name says which blocks have the records below it.
static const struct {
  char name[NAME_SIZE];
  uint8_t code;
  uint8_t blocks[MOST_BLOCKS];
} rows[] = {
#define CODES(type, ...) {"", 0, {__VA_ARGS__}},
#define CODE(id, number, name) {name, number, {0}},
#define END(type)
#include "bitcode/codes.def"
};

enum { THE_BLOCK = -1 };

static const struct {
  char name[NAME_SIZE];
  uint8_t block;
  int16_t code;
} llvm2_rows[] = {
#define LLVM2_BLOCK(id, number, name) {name, number, THE_BLOCK},
#define LLVM2_CODE(block, id, number, name) {name, block, number},
#include "bitcode/llvm2/codes.def"
};

// Null where later releases have the same name.
static const char *llvm2_name(uint32_t block, int64_t code) {
  for (size_t i = 0; i < COUNT_OF(llvm2_rows); i++) {
    if (llvm2_rows[i].block == block && llvm2_rows[i].code == code)
      return llvm2_rows[i].name;
  }
  return NULL;
}

bool is_known_block(uint32_t id) { return id < BLOCK_ID_COUNT && block_names[id][0]; }

static void put_number(Buffer *out, uint32_t number) {
  put_text(out, " (");
  put_unsigned(out, number);
  put_char(out, ')');
}

void put_block_name(Buffer *out, bool is_llvm2, uint32_t id) {
  const char *const old = is_llvm2 ? llvm2_name(id, THE_BLOCK) : NULL;
  put_text(out, old ? old : is_known_block(id) ? block_names[id] : "unknown");
  put_number(out, id);
}

// A type without parts and a metadata node go by their keywords.
static const char *record_name(uint32_t block, uint32_t code) {
  bool applies = false;
  for (size_t i = 0; i < COUNT_OF(rows) && is_known_block(block); i++) {
    if (!rows[i].name[0])
      applies = block ? memchr(rows[i].blocks, (int)block, MOST_BLOCKS) != NULL : !rows[i].blocks[0];
    else if (applies && rows[i].code == code)
      return rows[i].name;
  }
  for (uint32_t type = TYPE_VOID; block == BLOCK_TYPES && type < TYPE_INTEGER; type++) {
    if (simple_types[type].code == code)
      return simple_types[type].name;
  }
  for (uint32_t kind = NODE_TUPLE; block == BLOCK_METADATA && kind < NODE_KIND_COUNT; kind++) {
    if (node_info[kind].code == code)
      return kind == NODE_TUPLE ? "METADATA_NODE" : node_info[kind].keyword;
  }
  return "unknown";
}

void put_record_name(Buffer *out, bool is_llvm2, uint32_t block, uint32_t code) {
  const char *const old = is_llvm2 ? llvm2_name(block, code) : NULL;
  put_text(out, old ? old : record_name(is_llvm2 && block == LLVM2_BLOCK_TYPES ? BLOCK_TYPES : block, code));
  put_number(out, code);
}
