CFLAGS ?= -O2 -Wall

libexample.so: $(wildcard *.c *.h) Makefile
	$(CC) $(CFLAGS) -shared -fPIC -o $@ $(filter %.c,$^) $(LDLIBS)
