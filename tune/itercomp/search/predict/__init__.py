"""Program features, and the predictors of Park, Kulkarni and Cavazos that learn from them."""
