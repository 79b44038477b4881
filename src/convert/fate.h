// What becomes of a fact that the target lacks. The last column of its row says, and there is no default.
#ifndef IRK_CONVERT_FATE_H
#define IRK_CONVERT_FATE_H

#include "convert/conversion.h"

typedef enum Fate {
  FATE_HINT = 1,   // the program does the same without it, so it is dropped
  FATE_TRANSLATED, // a step says it in the target's terms; what the step leaves is refused
  FATE_BINDING,    // it is refused, unless the user allows its loss
} Fate;

// How rows spell them. The step must exist. The sentence is for the manual.
#define HINT FATE_HINT
#define BINDING FATE_BINDING
#define TRANSLATED(step, sentence) (sizeof &(step) ? FATE_TRANSLATED : FATE_BINDING)

typedef struct Loss {
  Fate fate;
  Releases kept_by;
  const char *kind; // such as "the attribute"
  Str name;         // what `--allow-loss` calls it
  Str value;        // may be empty
} Loss;

// Refuses the fact, or remarks that it is dropped, once for each name. Either way the caller takes it out.
void convert_lose(Conversion *conversion, Loss loss);

#endif
