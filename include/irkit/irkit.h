// irkit: read, verify, convert and write LLVM IR without LLVM.
//
// An input is a file's bytes, which hold one or more modules. A module is opened from an input and then
// verified, walked or written. The library keeps no global state and never prints or exits: any threads may
// share an input, and each module may be used by one thread at a time.
#ifndef IRK_IRKIT_H
#define IRK_IRKIT_H

#include "base.h"
#include "diagnostic.h"
#include "input.h"
#include "module.h"
#include "value.h"

#endif
