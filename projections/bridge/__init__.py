"""Bridge records, in and out. Bridge's card play is that of Trumps, with the declarer as dealer."""
