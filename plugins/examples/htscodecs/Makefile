libhts.so: htscodecs.c
	$(CC) -O2 -Wall -shared -fPIC -I../../../sdk/c -o $@ $< -lhtscodecs
