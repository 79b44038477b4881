# A small file that stands for gigabytes of constants.
BEGIN {
  for (i = 1; i <= 1000; i++)
    printf "@g%d = global <1000000 x i64> splat (i64 %d)\n", i, i
}
