// file: A/Code.cs
#if OTHER
class Two;
#else
class One;
#endif
