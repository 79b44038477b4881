// irkit: read, verify, convert and write LLVM IR without LLVM.
//
// An input is a file's bytes, which hold one or more modules. A module is opened from an input and then
// verified, walked or written. The library keeps no global state and never prints or exits: any threads may
// share an input, and each module may be used by one thread at a time.
#ifndef IRK_IRKIT_H
#define IRK_IRKIT_H

#include "attribute.h"
#include "base.h"
#include "constant.h"
#include "diagnostic.h"
#include "global.h"
#include "input.h"
#include "inspect.h"
#include "instruction.h"
#include "keyword.h"
#include "link.h"
#include "metadata.h"
#include "module.h"
#include "type.h"
#include "value.h"

#endif
