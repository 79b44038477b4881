#include "bitcode/dump/sizes.h"

#include "bitcode/dump/names.h"
#include "support/sort.h"

// The key of a block comes just before those of its records.
enum { BLOCK_SHIFT = 33 };
#define IS_RECORD (1ULL << 32)

typedef struct SizeRow {
  uint64_t key;
  uint64_t count;
  uint64_t bits;
} SizeRow;

static void count(Sizes *sizes, uint64_t key, uint64_t bits) {
  uint32_t *const place = hash_map_slot(sizes->arena, &sizes->places, key);
  if (!*place) {
    ARRAY_PUSH(sizes->arena, &sizes->rows, (SizeRow){.key = key});
    *place = sizes->rows.count;
  }
  sizes->rows.items[*place - 1].count++;
  sizes->rows.items[*place - 1].bits += bits;
}

void count_block(Sizes *sizes, uint32_t block, uint64_t bits) {
  count(sizes, (uint64_t)block << BLOCK_SHIFT, bits);
}

void count_record(Sizes *sizes, uint32_t block, uint32_t code, uint64_t bits) {
  count(sizes, (uint64_t)block << BLOCK_SHIFT | IS_RECORD | code, bits);
}

void put_aligned(Buffer *out, uint64_t number, uint32_t width) {
  for (uint64_t rest = number; rest >= 10 && width > 1; rest /= 10)
    width--;
  memset(buffer_take(out, width, width - 1), ' ', width - 1);
  put_unsigned(out, number);
}

static int compare_rows(const void *left, const void *right, const void *context) {
  (void)context;
  return ((const SizeRow *)left)->key < ((const SizeRow *)right)->key ? -1 : 1;
}

static void put_row(Buffer *out, bool is_llvm2, const SizeRow *row, uint64_t total) {
  const uint64_t permille = (row->bits * 1000 + total / 2) / max_u64(total, 1);
  put_aligned(out, (row->bits + 7) / 8, 10);
  put_aligned(out, permille / 10, 5);
  put_char(out, '.');
  put_unsigned(out, permille % 10);
  put_char(out, '%');
  put_aligned(out, row->count, 10);
  put_text(out, row->key & IS_RECORD ? "    " : "  ");
  if (row->key & IS_RECORD)
    put_record_name(out, is_llvm2, (uint32_t)(row->key >> BLOCK_SHIFT), (uint32_t)row->key);
  else
    put_block_name(out, is_llvm2, (uint32_t)(row->key >> BLOCK_SHIFT));
  put_char(out, '\n');
}

void put_sizes(Buffer *out, bool is_llvm2, Sizes *sizes) {
  sort_stable(sizes->rows.items, sizes->rows.count, sizeof(SizeRow), compare_rows, NULL);
  uint64_t total = 0;
  for (uint32_t i = 0; i < sizes->rows.count; i++)
    total += sizes->rows.items[i].key & IS_RECORD ? 0 : sizes->rows.items[i].bits;
  put_text(out, "\n     bytes   share     count  block, without those within it, and its records\n");
  for (uint32_t i = 0; i < sizes->rows.count; i++)
    put_row(out, is_llvm2, &sizes->rows.items[i], total);
}
