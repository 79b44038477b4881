// The attributes of functions, calls and variables, spelled as in the module's release.
#ifndef IRK_ATTRIBUTE_H
#define IRK_ATTRIBUTE_H

#include "type.h"

IRK_BEGIN_DECLARATIONS

// Which members of irk_attribute hold its value. Later versions add members, here and to the enums below.
typedef enum irk_attribute_form {
  IRK_ATTRIBUTE_NONE = 0,
  IRK_ATTRIBUTE_FLAG = 1,          // none, as for nounwind
  IRK_ATTRIBUTE_STRING = 2,        // text, as for "name"="text"
  IRK_ATTRIBUTE_TYPE = 3,          // type
  IRK_ATTRIBUTE_BYTES = 4,         // number, as for align and dereferenceable
  IRK_ATTRIBUTE_ALLOC_KIND = 5,    // number: a set of IRK_ALLOC_KIND_*
  IRK_ATTRIBUTE_ALLOC_SIZE = 6,    // number and second: parameters; second is UINT32_MAX if absent
  IRK_ATTRIBUTE_CAPTURES = 7,      // number: a set of IRK_CAPTURE_*; second: the set for `ret:`
  IRK_ATTRIBUTE_MEMORY = 8,        // number >> 2 * IRK_PLACE_* & 3 is an IRK_ACCESS_*
  IRK_ATTRIBUTE_FP_CLASS = 9,      // number: a set of IRK_FP_CLASS_*
  IRK_ATTRIBUTE_UNWIND_TABLE = 10, // number: IRK_UNWIND_TABLE_*
  IRK_ATTRIBUTE_VSCALE_RANGE = 11, // number: the minimum; second: the maximum, or 0
  IRK_ATTRIBUTE_RANGE = 12,        // value and end: integers
  IRK_ATTRIBUTE_RANGE_LIST = 13,   // value: an array of i64, each start followed by its end
  IRK_ATTRIBUTE_DENORMAL =
      14 // number: IRK_DENORMAL_* for results | that for operands << 2; second: for float
} irk_attribute_form;

typedef struct irk_attribute {
  irk_attribute_form form;
  irk_string name;
  irk_string text;
  uint64_t number, second;
  irk_type type;
  irk_value value, end;
} irk_attribute;

// The slots. Parameter N has IRK_ON_PARAMETER + N, and a variable has only the first.
enum { IRK_ON_FUNCTION = 0, IRK_ON_RESULT = 1, IRK_ON_PARAMETER = 2 };

// A call has only its own attributes, and not those of its callee. Their order means nothing.
// `attribute` may be null.
uint32_t irk_attribute_count(const irk_module *module, irk_value value, uint32_t slot);
bool irk_attribute_at(const irk_module *module, irk_value value, uint32_t slot, uint32_t index,
                      irk_attribute *attribute);
// The first finds `nounwind`, and the second `"target-cpu"`.
bool irk_attribute_named(const irk_module *module, irk_value value, uint32_t slot, const char *name,
                         irk_attribute *attribute);
bool irk_string_attribute_named(const irk_module *module, irk_value value, uint32_t slot, const char *name,
                                irk_attribute *attribute);

enum { IRK_ACCESS_NONE = 0, IRK_ACCESS_READ = 1, IRK_ACCESS_WRITE = 2, IRK_ACCESS_READ_WRITE = 3 };

enum {
  IRK_PLACE_ARGUMENT = 0,
  IRK_PLACE_INACCESSIBLE = 1,
  IRK_PLACE_ERRNO = 2,
  IRK_PLACE_OTHER = 3,
  IRK_PLACE_TARGET0 = 4,
  IRK_PLACE_TARGET1 = 5
};

enum { IRK_UNWIND_TABLE_SYNC = 1, IRK_UNWIND_TABLE_ASYNC = 2 };

enum {
  IRK_DENORMAL_IEEE = 0,
  IRK_DENORMAL_PRESERVE_SIGN = 1,
  IRK_DENORMAL_POSITIVE_ZERO = 2,
  IRK_DENORMAL_DYNAMIC = 3
};

enum {
  IRK_CAPTURE_ADDRESS = 3,
  IRK_CAPTURE_ADDRESS_IS_NULL = 1,
  IRK_CAPTURE_PROVENANCE = 12,
  IRK_CAPTURE_READ_PROVENANCE = 4,
  IRK_CAPTURE_NONE = 0
};

enum {
  IRK_ALLOC_KIND_ALLOC = 1,
  IRK_ALLOC_KIND_REALLOC = 2,
  IRK_ALLOC_KIND_FREE = 4,
  IRK_ALLOC_KIND_UNINITIALIZED = 8,
  IRK_ALLOC_KIND_ZEROED = 16,
  IRK_ALLOC_KIND_ALIGNED = 32
};

enum {
  IRK_FP_CLASS_ALL = 0x3FF,
  IRK_FP_CLASS_NAN = 0x003,
  IRK_FP_CLASS_SNAN = 0x001,
  IRK_FP_CLASS_QNAN = 0x002,
  IRK_FP_CLASS_INF = 0x204,
  IRK_FP_CLASS_NINF = 0x004,
  IRK_FP_CLASS_PINF = 0x200,
  IRK_FP_CLASS_ZERO = 0x060,
  IRK_FP_CLASS_NZERO = 0x020,
  IRK_FP_CLASS_PZERO = 0x040,
  IRK_FP_CLASS_SUB = 0x090,
  IRK_FP_CLASS_NSUB = 0x010,
  IRK_FP_CLASS_PSUB = 0x080,
  IRK_FP_CLASS_NORM = 0x108,
  IRK_FP_CLASS_NNORM = 0x008,
  IRK_FP_CLASS_PNORM = 0x100
};

IRK_END_DECLARATIONS

#endif
