// The header that Apple's tools put before bitcode. The containers read it, and the bitcode writer writes it.
#ifndef IRK_LANG_APPLE_WRAPPER_H
#define IRK_LANG_APPLE_WRAPPER_H

#define APPLE_WRAPPER_MAGIC "\xDE\xC0\x17\x0B"

// Where its little-endian words are. The one after the magic is a version, 0.
enum { APPLE_OFFSET_AT = 8, APPLE_SIZE_AT = 12, APPLE_PROCESSOR_AT = 16, APPLE_HEADER_SIZE = 20 };

#endif
