CFLAGS ?= -O2 -Wall

# Every C and C++ file in this folder goes into the library.
CXX_SOURCES := $(wildcard *.cc *.cpp)

libexample.so: $(wildcard *.c *.h *.hpp) $(CXX_SOURCES) Makefile
	$(CC) $(CFLAGS) -shared -fPIC -o $@ $(wildcard *.c) $(CXX_SOURCES) $(if $(CXX_SOURCES),-lstdc++) $(LDLIBS)
