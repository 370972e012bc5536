<?php
// Debian's WordPress with a database and uploads of its own. It never calls out.
define('ABSPATH', getenv('WORDPRESS') . '/');
define('WP_CONTENT_DIR', getenv('SITE_FOLDER') . '/wp-content');
define('WP_HOME', getenv('SITE_ADDRESS'));
define('WP_SITEURL', WP_HOME);
define('DB_HOST', 'localhost:' . getenv('SITE_FOLDER') . '/mariadb.sock');
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('DB_COLLATE', '');
// Application passwords otherwise need https.
define('WP_ENVIRONMENT_TYPE', 'local');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';

require_once ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_http_request', fn() => new WP_Error('blocked', 'No requests leave a test.'));
add_filter('pre_wp_mail', fn() => true);
add_action('init', function () {
    add_shortcode('secret', fn() => 'THE SHORTCODE RAN');
    wp_embed_register_handler('video', '#https://video\.invalid/\w+#', fn() => 'THE EMBED RAN');
    register_post_type('trip', [
        'public' => true, 'show_in_rest' => true, 'rest_base' => 'trips',
        'supports' => ['title', 'editor'],
    ]);
    register_taxonomy('theme', 'trip', [
        'hierarchical' => true, 'show_in_rest' => true, 'rest_base' => 'themes-of-trips',
    ]);
});
require ABSPATH . 'wp-settings.php';
