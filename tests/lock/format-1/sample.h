typedef unsigned SAMPLE sample;
