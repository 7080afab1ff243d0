public enum Genre { Poetry, Crime }
