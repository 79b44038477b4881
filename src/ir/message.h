// The text of a diagnostic. findings.h lists the directives.
#ifndef IRK_IR_MESSAGE_H
#define IRK_IR_MESSAGE_H

#include "ir/body.h"

#include <stdarg.h>

// `body` may be null. Bytes from the input that are not printable ASCII are escaped.
void message_format(Buffer *out, const Module *module, const Body *body, const char *format,
                    va_list arguments);

#endif
