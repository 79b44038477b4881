// Facts of Apple's systems that the containers, the bitcode and conversion share.
#ifndef IRK_LANG_APPLE_H
#define IRK_LANG_APPLE_H

// The header that Apple's tools put before bitcode.
#define APPLE_WRAPPER_MAGIC "\xDE\xC0\x17\x0B"

// Where its little-endian words are. The one after the magic is a version, 0.
enum { APPLE_OFFSET_AT = 8, APPLE_SIZE_AT = 12, APPLE_PROCESSOR_AT = 16, APPLE_HEADER_SIZE = 20 };

// Mach-O's numbers for processors.
enum { CPU_X86 = 7, CPU_ARM = 12, CPU_POWERPC = 18, CPU_64_BIT = 1 << 24, CPU_SHORT_POINTERS = 2 << 24 };

// How the system of a triple starts, as alternatives for a pattern.
#define APPLE_SYSTEMS "darwin,macos,ios,tvos,watchos,driverkit,xros,visionos,bridgeos"

#endif
