// MD5 and SHA-1, on lengths around the end of a block, and fed in pieces.
#include "unit.h"

#include "support/digest.h"

static Digest of_letters(Digest digest, size_t count, size_t piece) {
  char letters[200];
  memset(letters, 'a', sizeof letters);
  for (size_t at = 0; at < count; at += piece)
    digest_add(&digest, (Str){letters, min_u64(piece, count - at)});
  digest_finish(&digest);
  return digest;
}

// Each is the first word of the state, as md5sum and sha1sum give it for so many times the letter `a`.
static const struct {
  size_t count;
  uint32_t md5;
  uint32_t sha1;
} known[] = {
    {0, 0xD98C1DD4, 0xDA39A3EE},  {3, 0xC7E5BC47, 0x7E240DE7},   {55, 0xB67217EF, 0xC1C8BBDC},
    {56, 0xC78A0C3B, 0xC2DB330F}, {63, 0xF32165B0, 0x03F09F5B},  {64, 0xD4424801, 0x0098BA82},
    {65, 0x5EA443C7, 0x11655326}, {200, 0xB4307F88, 0xE61CFFFE},
};

static void digests_match_known_values(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(known); i++) {
    for (size_t piece = 1; piece <= 200; piece *= 7) {
      assert_int_equal(of_letters(md5_begin(), known[i].count, piece).state[0], known[i].md5);
      assert_int_equal(of_letters(sha1_begin(), known[i].count, piece).state[0], known[i].sha1);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(digests_match_known_values)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
