# A module large enough for its bodies and its metadata to be parsed on several threads.
BEGIN {
  for (i = 0; i < 2000; i++)
    printf "define i32 @f%d(i32 %%a) {\n  %%b = add i32 %%a, %d, !note !%d\n  ret i32 %%b\n}\n", i, i, 19999 - i
  print "!0 = !{}"
  for (i = 1; i < 20000; i++)
    printf "!%d = !{!%d, !\"a name that takes up some room\", !{i32 %d}}\n", i, i - 1, i % 7
}
