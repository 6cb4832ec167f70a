package demo

import (
	"tapline/storage"
	"tapline/storage/clicks"
)

const (
	website     = "https://orchard.example.com/"
	creatorsTag = "creators"
)

// campaign is a link or a place in a store, and how it performs.
type campaign struct {
	app                            *app
	slug, label, path, tag         string
	name, source, medium, referrer storage.Text
	installs                       float64      // against the average link
	crowd                          crowd        // whom it brings
	from, until                    float64      // days ago; 0 is the history's start, and its end
	os                             storage.Text // the only one that it reaches
	test                           *test
	advocate                       storage.Text // the customer whose referral link it is

	cpi      float64 // if it is paid for
	ads      choices[ad]
	billedAs string // its name in the network's report, if that is another
	appleID  string
}

func (c *campaign) reaches(d *device) bool {
	if c.os != "" {
		return d.os == c.os
	}
	return d.os != "" || c.cpi == 0 && (c.slug != "" || c.advocate != "")
}

// crowd is how people compare with the average, in coming back and in paying.
type crowd struct{ loyalty, intent float64 }

var (
	keen    = crowd{1.25, 1.9}
	willing = crowd{1.1, 1.3}
	average = crowd{1, 0.9}
	idle    = crowd{0.7, 0.65}
)

// ad has an appeal against its campaign's others, which cost the same for each tap.
type ad struct {
	group, creative string
	appeal          float64
	appleID         string // of the group
}

var noAd = ad{appeal: 1}

// test sends half of a link's visitors elsewhere, where lift times as many install.
type test struct {
	arm, path string
	lift      float64
}

// viralVideo is the day that raised the past alert.
var viralVideo = campaign{
	app: &planner, slug: "fridge-tour", label: "Fridge tour video", path: "plans/leftovers", tag: creatorsTag,
	name: "creator-videos", source: "youtube", medium: "influencer", referrer: "https://www.youtube.com",
	installs: 2.2, crowd: crowd{0.85, 0.6}, from: 41, until: 40,
}

// newsletter also brings back those who have the app.
var newsletter = &campaigns[0].value

// campaigns are weighted by their taps.
var campaigns = choices[campaign]{
	{6, campaign{
		app: &planner, slug: "newsletter", label: "Newsletter", path: "plans/this-week", tag: "owned",
		name: "newsletter", source: "newsletter", medium: "email", installs: 0.9, crowd: willing,
	}},
	{22, campaign{ // its test has a winner
		app: &planner, slug: "get-the-app", label: "Website banner", path: "home", tag: "owned",
		name: "website", source: "website", medium: "banner", referrer: "https://orchard.example.com",
		installs: 0.7, crowd: average, test: &test{"Free meal plan", "plans/free", 2},
	}},
	{12, campaign{ // its test is too early
		app: &planner, slug: "bio", label: "Profile link", path: "home", tag: "owned",
		name: "social-profile", source: "threads", medium: "social", referrer: "https://l.threads.com",
		installs: 0.9, crowd: average, from: 9, test: &test{"Taste quiz", "quiz", 1.05},
	}},
	{32, campaign{ // it pays back
		app: &planner, slug: "family-dinners", label: "Family dinners ads", path: "plans/family", tag: "paid",
		name: "family-dinners", source: "facebook", medium: "paid_social", referrer: "https://m.facebook.com",
		installs: 1.35, crowd: keen, cpi: 1.5, ads: choices[ad]{
			{4, ad{group: "parents-25-44", creative: "week-in-5-minutes", appeal: 1.25}},
			{3, ad{group: "parents-25-44", creative: "shopping-list-demo", appeal: 0.9}},
			{2, ad{group: "broad", creative: "week-in-5-minutes", appeal: 1}},
			{2, ad{group: "broad", creative: "recipe-carousel", appeal: 0.65}},
		},
	}},
	{30, campaign{ // it does not, and was stopped
		app: &planner, slug: "snack-hacks", label: "Snack hacks ads", path: "recipes/snacks", tag: "paid",
		name: "snack-hacks", source: "tiktok", medium: "paid_social", referrer: "https://www.tiktok.com",
		installs: 1, crowd: idle, from: 82, until: 14, cpi: 3.3, ads: choices[ad]{
			{3, ad{group: "students", creative: "three-ingredients", appeal: 1.2}},
			{2, ad{group: "students", creative: "midnight-snack", appeal: 0.9}},
			{2, ad{group: "food-lovers", creative: "three-ingredients", appeal: 0.8}},
		},
	}},
	{55, campaign{ // it is too young to say
		app: &planner, slug: "lunchbox", label: "Lunchbox ads", path: "plans/lunch", tag: "paid",
		name: "lunchbox", source: "tiktok", medium: "paid_social", referrer: "https://www.tiktok.com",
		installs: 1.6, crowd: average, from: 5, os: clicks.Android, cpi: 2.4, ads: choices[ad]{
			{3, ad{group: "office-workers", creative: "five-lunches", appeal: 1.1}},
			{2, ad{group: "office-workers", creative: "sunday-prep", appeal: 0.85}},
			{2, ad{group: "parents", creative: "school-lunches", appeal: 1}},
		},
	}},
	{11, campaign{
		app: &planner, slug: "meal-planner", label: "Search ads", path: "plans", tag: "paid",
		name: "search-generic", source: "google", medium: "cpc", referrer: "https://www.google.com",
		installs: 1.6, crowd: willing, cpi: 2.6, ads: choices[ad]{
			{3, ad{group: "meal-planner-app", creative: "plan-your-week", appeal: 1.2}},
			{2, ad{group: "weekly-menu", creative: "plan-your-week", appeal: 0.8}},
			{1, ad{group: "weekly-menu", creative: "stop-wasting-food", appeal: 0.8}},
		},
	}},
	{9, campaign{ // its cost has no match until it is mapped
		app: &planner, slug: "lookalikes", label: "Lookalike ads", path: "plans", tag: "paid",
		name: "lookalikes", source: "instagram", medium: "paid_social", referrer: "https://l.instagram.com",
		installs: 1.2, crowd: willing, from: 35, cpi: 2.8, billedAs: "LAL 2% | Broad", ads: choices[ad]{
			{1, ad{group: "subscribers-2-percent", creative: "week-in-5-minutes", appeal: 1}},
		},
	}},
	{520, viralVideo},
	{5, campaign{
		app: &planner, slug: "batch-cooking", label: "Batch cooking video", path: "plans/batch", tag: creatorsTag,
		name: "creator-videos", source: "youtube", medium: "influencer", referrer: "https://www.youtube.com",
		installs: 1.3, crowd: willing,
	}},
	{4, campaign{
		app: &planner, slug: "kitchen-podcast", label: "Podcast offer", path: "plus", tag: creatorsTag,
		name: "podcast", source: "podcast", medium: "influencer", installs: 1.6, crowd: willing, from: 28,
	}},
	{7, campaign{
		app: &recipes, slug: "apple-pie", label: "Apple pie recipe", path: "recipes/apple-pie", tag: "owned",
		name: "recipe-pins", source: "pinterest", medium: "social", referrer: "https://www.pinterest.com",
		installs: 0.7, crowd: average,
	}},
	{2, campaign{
		app: &recipes, slug: "market-poster", label: "Market poster", path: "seasonal", tag: "print",
		name: "farmers-market", source: "poster", medium: "qr", installs: 1.7, crowd: average, from: 70,
	}},
	{2, invitation("cus_5d1c07e9a2")},
	{1, invitation("cus_b84f3a61c0")},
	{1, invitation("cus_2e97d4f8b5")},
	{1, invitation("cus_91a6c3d07e")},
}

var organic = campaign{app: &planner, crowd: average}

// storefronts need no link. One of the same weight as a link has as many installs as that has taps, times the install rate.
var storefronts = choices[campaign]{
	{46, organic},
	{8, campaign{app: &recipes, crowd: average}},
	{18, campaign{
		app: &planner, name: "app-installs", source: "google", medium: "cpc", os: clicks.Android,
		crowd: crowd{0.9, 0.8}, cpi: 1.9,
	}},
	{9, campaign{
		app: &planner, name: "Brand", source: clicks.AppleSearchAds, appleID: "2001", os: clicks.IOS,
		crowd: willing, cpi: 1.3, ads: choices[ad]{{1, ad{group: "Exact", appleID: "3001", appeal: 1}}},
	}},
	{11, campaign{
		app: &planner, name: "Category", source: clicks.AppleSearchAds, appleID: "2002", os: clicks.IOS,
		crowd: willing, cpi: 3.3, ads: choices[ad]{
			{2, ad{group: "Meal planner", appleID: "3002", appeal: 1.15}},
			{1, ad{group: "Recipes", appleID: "3003", appeal: 0.8}},
		},
	}},
}
