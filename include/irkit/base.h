// What all the headers share: statuses, strings, and facts about this version of the library.
#ifndef IRK_BASE_H
#define IRK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The library is compiled with hidden visibility, and exports what is declared between these two.
#ifdef __cplusplus
#define IRK_BEGIN_DECLARATIONS _Pragma("GCC visibility push(default)") extern "C" {
#define IRK_END_DECLARATIONS                                                                                 \
  }                                                                                                          \
  _Pragma("GCC visibility pop")
#else
#define IRK_BEGIN_DECLARATIONS _Pragma("GCC visibility push(default)")
#define IRK_END_DECLARATIONS _Pragma("GCC visibility pop")
#endif

IRK_BEGIN_DECLARATIONS

typedef struct irk_input irk_input;
typedef struct irk_module irk_module;

typedef enum irk_status {
  IRK_OK,
  IRK_INVALID,   // the module is at fault, and its diagnostics say how
  IRK_IO_ERROR,  // errno says why, or the caller's own write function failed
  IRK_NO_MEMORY, // a module that has given this can only be closed
  IRK_MISUSE     // an argument is out of range
} irk_status;

// Bytes that may hold NULs and need not end in one. `data` is never null.
typedef struct irk_string {
  const char *data;
  size_t size;
} irk_string;

// Such as "1.2.3".
const char *irk_version(void);
// The range of LLVM releases that this library can judge for and write for.
uint32_t irk_oldest_release(void);
uint32_t irk_newest_release(void);
// How many threads this process can run at once.
uint32_t irk_processor_count(void);

IRK_END_DECLARATIONS

#endif
