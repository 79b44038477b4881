// Inputs: the bytes of a file, which hold one or more modules.
#ifndef IRK_INPUT_H
#define IRK_INPUT_H

#include "base.h"

IRK_BEGIN_DECLARATIONS

// An input's kind is told from its content. `*input` is null unless the result is IRK_OK.
// `name` is for diagnostics and `; ModuleID`.

// The file may be mapped into memory, so it must not be changed in place until the input is closed.
irk_status irk_input_open_file(const char *path, irk_input **input);
// Reads to the end, and leaves the descriptor open.
irk_status irk_input_open_fd(int fd, const char *name, irk_input **input);
// Copies the bytes.
irk_status irk_input_open_memory(const void *data, size_t size, const char *name, irk_input **input);
// Close its modules first. Null is allowed.
void irk_input_close(irk_input *input);

// Printable.
const char *irk_input_name(const irk_input *input);
irk_string irk_input_bytes(const irk_input *input);
// At least 1: what holds no IR counts as a module, whose opening says what is wrong.
uint32_t irk_input_module_count(const irk_input *input);
// False for such a one, and for the place from which on a container cannot be read.
bool irk_input_holds_ir(const irk_input *input, uint32_t index);
// The name of the archive member that holds a module; outside archives, its target or function, or empty.
irk_string irk_input_member(const irk_input *input, uint32_t index);

IRK_END_DECLARATIONS

#endif
