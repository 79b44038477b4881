%list = type { i32, %list }
%even = type { [2 x %odd] }
%odd = type { %even }
%fine = type { i32, ptr }
