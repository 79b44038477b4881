/* Before the first entity; a semicolon and a " mean nothing here,
   and nor does a line that looks like a node:
!0 = !{}
*/
@text = global [5 x i8] c"/* */" /**/

define /* between words */ i32 @f(i32 %a/****/) {
  /* a } does not end the body, and i8* is no typed pointer */
  %b = add i32 %a, /* over
  two lines */ 1 ; /* this opens nothing
  ret i32 %b
}

!named = !{!0}
!0 = !{/* /* they do not nest */ i32 1}
