<?php
// What a web server would do. The file `links` says which addresses this one serves.
$links = file_get_contents(getenv('SITE_FOLDER') . '/links');
$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if (($links === 'plain' && $path !== '/') || ($links === 'pretty' && isset($_GET['rest_route']))) {
    http_response_code($links === 'plain' ? 404 : 403);
    exit('Not served.');
}
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
unset($_SERVER['PATH_INFO']);
if ($links === 'plain') {
    require_once getenv('WORDPRESS') . '/wp-includes/plugin.php';
    add_filter('pre_option_permalink_structure', fn() => '');
    add_filter('pre_option_rewrite_rules', fn() => '');
}
require __DIR__ . '/boot.php';
wp();
