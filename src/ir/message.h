// The text of a diagnostic. findings.h lists the directives.
#ifndef IRK_IR_MESSAGE_H
#define IRK_IR_MESSAGE_H

#include "ir/findings.h"

#include <stdarg.h>

// Bytes from the input that are not printable ASCII are escaped.
void message_format(Buffer *out, Findings *findings, const char *format, va_list arguments);

#endif
