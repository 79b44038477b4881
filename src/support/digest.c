#include "support/digest.h"

void digest_add(Digest *digest, Str bytes) {
  while (bytes.size) {
    const size_t used = digest->size % DIGEST_BLOCK;
    const size_t taken = min_u64(bytes.size, DIGEST_BLOCK - used);
    memcpy(digest->block + used, bytes.data, taken);
    digest->size += taken;
    bytes = str_after(bytes, taken);
    if (used + taken == DIGEST_BLOCK)
      digest->mix(digest->state, digest->block);
  }
}

// A one bit, zeros, and the number of bits end the last block.
void digest_finish(Digest *digest) {
  static const char padding[DIGEST_BLOCK] = "\x80";
  char bits[8];
  store_le(bits, digest->is_big_endian ? __builtin_bswap64(8 * digest->size) : 8 * digest->size, sizeof bits);
  digest_add(digest, (Str){padding, DIGEST_BLOCK - (digest->size + sizeof bits) % DIGEST_BLOCK});
  digest_add(digest, (Str){bits, sizeof bits});
}
